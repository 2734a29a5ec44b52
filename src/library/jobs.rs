//! Work that is done in the background, a slice at a time, on whatever threads the host has.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
};

pub(super) trait Job: Send {
    /// Does a few milliseconds of the work, and breaks when it is finished.
    fn step(&mut self) -> ControlFlow<()>;
}

#[derive(Clone, Copy)]
pub(super) enum Priority {
    /// It is short, and the player is waiting for it.
    Now,
    /// Before all the others that have not been begun.
    Soon,
    Later,
}

/// Clones share their jobs.
#[derive(Clone, Default)]
pub struct Jobs(Arc<(Mutex<Queue>, Condvar)>);

#[derive(Default)]
struct Queue {
    urgent: VecDeque<Box<dyn Job>>,
    /// A job that has been begun holds a machine, so these are finished before any other is begun.
    begun: VecDeque<Box<dyn Job>>,
    waiting: VecDeque<Box<dyn Job>>,
    /// Counts cancellations, so that a job that was being worked on is not put back.
    generation: u64,
    is_closed: bool,
}

impl Queue {
    fn is_empty(&self) -> bool {
        self.urgent.is_empty() && self.begun.is_empty() && self.waiting.is_empty()
    }
}

impl Jobs {
    /// Does one slice of the most urgent job. Says whether there was one.
    pub fn work(&self) -> bool {
        let mut queue = self.queue();
        let (generation, is_urgent) = (queue.generation, !queue.urgent.is_empty());
        let Queue { urgent, begun, waiting, .. } = &mut *queue;
        let Some(mut job) = [urgent, begun, waiting].into_iter().find_map(VecDeque::pop_front)
        else {
            return false;
        };
        drop(queue);
        if job.step().is_continue() {
            let mut queue = self.queue();
            match is_urgent {
                _ if queue.generation != generation => {}
                true => queue.urgent.push_back(job),
                false => queue.begun.push_back(job),
            }
        }
        true
    }

    /// Blocks a worker thread until there is work. Returns false once the queue is closed.
    pub fn wait(&self) -> bool {
        let queue = self.0.1.wait_while(self.queue(), |it| it.is_empty() && !it.is_closed);
        !queue.unwrap_or_else(PoisonError::into_inner).is_closed
    }

    pub(super) fn add(&self, priority: Priority, job: impl Job + 'static) {
        let (mut queue, job) = (self.queue(), Box::new(job));
        match priority {
            Priority::Now => queue.urgent.push_back(job),
            Priority::Soon => queue.waiting.push_front(job),
            Priority::Later => queue.waiting.push_back(job),
        }
        self.0.1.notify_one();
    }

    pub(super) fn cancel(&self) {
        let mut queue = self.queue();
        *queue = Queue { generation: queue.generation + 1, ..Queue::default() };
    }

    pub(super) fn close(&self) {
        self.cancel();
        self.queue().is_closed = true;
        self.0.1.notify_all();
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A job of one slice.
pub(super) struct Once<F>(Option<F>);

pub(super) fn once<F: FnOnce() + Send>(work: F) -> Once<F> {
    Once(Some(work))
}

impl<F: FnOnce() + Send> Job for Once<F> {
    fn step(&mut self) -> ControlFlow<()> {
        self.0.take().into_iter().for_each(|work| work());
        ControlFlow::Break(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};

    use super::*;

    /// Sends its letter at each of its slices.
    struct Letter(char, u32, Sender<char>);

    impl Job for Letter {
        fn step(&mut self) -> ControlFlow<()> {
            self.2.send(self.0).unwrap();
            self.1 -= 1;
            if self.1 == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }

    #[test]
    fn only_an_urgent_job_interrupts_one_that_has_been_begun() {
        let (jobs, (sender, done)) = (Jobs::default(), channel());
        let add = |priority, letter| jobs.add(priority, Letter(letter, 2, sender.clone()));
        add(Priority::Later, 'a');
        add(Priority::Later, 'b');
        jobs.work();
        add(Priority::Soon, 's');
        add(Priority::Now, 'n');
        while jobs.work() {}
        assert_eq!(done.try_iter().collect::<String>(), "annassbb");
    }

    #[test]
    fn a_job_that_is_cancelled_while_it_is_worked_on_is_dropped() {
        struct Endless(Jobs);
        impl Job for Endless {
            fn step(&mut self) -> ControlFlow<()> {
                self.0.cancel();
                ControlFlow::Continue(())
            }
        }
        let jobs = Jobs::default();
        jobs.add(Priority::Later, Endless(jobs.clone()));
        assert_eq!([jobs.work(), jobs.work()], [true, false]);
    }

    #[test]
    fn a_waiting_thread_wakes_for_work_and_ends_on_closing() {
        let (jobs, (sender, done)) = (Jobs::default(), channel());
        let served = jobs.clone();
        let thread = std::thread::spawn(move || {
            while served.wait() {
                served.work();
            }
        });
        jobs.add(Priority::Later, Letter('a', 1, sender));
        assert_eq!(done.recv(), Ok('a'));
        jobs.close();
        thread.join().unwrap();
    }
}
