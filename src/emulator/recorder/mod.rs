//! Recording what happens: sound, pictures and input. A recording that fails ends with what it has.

mod gif;
mod input;
#[cfg(test)]
mod tests;
mod wav;

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, anyhow, ensure};

use self::{gif::GifFile, input::InputFile, wav::WavFile};
use super::{notices::Notices, play::Play};
use crate::{
    machine::{InputFrame, Machine},
    media::text,
    store::{self, Store},
    systems,
};

pub struct Recorder {
    store: Arc<dyn Store>,
    /// For `--wav`, which `record stop` does not end.
    whole_run: Option<WavFile>,
    sound: Option<WavFile>,
    pictures: Option<GifFile>,
    input: Option<InputFile>,
}

impl Recorder {
    pub fn new(store: Arc<dyn Store>) -> Self {
        Self { store, whole_run: None, sound: None, pictures: None, input: None }
    }

    /// Writes all sound from now until [`finish`](Self::finish).
    pub fn record_whole_run(&mut self, file: &Path) -> Result<()> {
        self.whole_run = Some(WavFile::create(&*self.store, file)?);
        Ok(())
    }

    pub fn is_recording(&self) -> bool {
        self.sound.is_some() || self.pictures.is_some() || self.input.is_some()
    }

    /// One recording of each kind can be under way; a second finishes the first.
    pub fn start(&mut self, file: &Path, play: &mut Play) -> Result<()> {
        let store = self.store.clone();
        match store::extension(file).as_str() {
            "wav" => {
                self.sound.replace(WavFile::create(&*store, file)?).map_or(Ok(()), WavFile::finish)
            }
            "gif" => {
                let gif = GifFile::create(&*store, file, play.machine().frame())?;
                self.pictures.replace(gif).map_or(Ok(()), GifFile::finish)
            }
            extension => {
                let mut formats = systems::ALL.iter().filter_map(|system| system.input_format());
                let known: Vec<_> =
                    formats.clone().map(|it| it.extension).chain(["gif", "wav"]).collect();
                let format = formats.find(|it| it.extension == extension).with_context(|| {
                    format!(
                        "{}: a recording's name must end in {}",
                        store::name(file),
                        text::extensions(&known)
                    )
                })?;
                store.check_writable(file)?;
                self.finish_input(Some(play), None)?;
                self.input = Some(InputFile::start(&*store, file, format, play)?);
                Ok(())
            }
        }
    }

    /// Input that cannot be written is held for another try, which may name another `file`.
    pub fn stop(&mut self, play: &mut Play, file: Option<&Path>) -> Result<()> {
        ensure!(
            file.is_none() || self.input.is_some(),
            "only recorded input can go to another file"
        );
        let streams = self.finish_streams();
        let retry = |error| anyhow!("{error:#}; `record stop [FILE]` tries again");
        self.finish_input(Some(play), file).map_err(retry).and(streams)
    }

    pub fn finish(&mut self, play: Option<&mut Play>) -> Result<()> {
        let whole_run = self.whole_run.take().map_or(Ok(()), WavFile::finish);
        let streams = self.finish_streams();
        let input = self.finish_input(play, None);
        self.input = None;
        input.and(streams).and(whole_run)
    }

    pub fn add_frame(&mut self, machine: &dyn Machine) -> Result<()> {
        let sound = |wav: &mut WavFile| wav.add(machine.samples());
        let whole_run = add_or_end(&mut self.whole_run, sound, WavFile::finish);
        let sound = add_or_end(&mut self.sound, sound, WavFile::finish);
        let pictures =
            add_or_end(&mut self.pictures, |gif| gif.add(machine.frame()), GifFile::finish);
        whole_run.and(sound).and(pictures)
    }

    pub fn add_input(
        &mut self,
        play: &mut Play,
        frame: InputFrame,
        notices: &mut Notices,
    ) -> Result<()> {
        // A state that was saved during a recording still reports its input, which is dropped here.
        self.change_input(play, notices, |input, play| input.add(play, frame))
    }

    /// Follows any poke, reset or load since it was last called. Call it before the machine runs.
    pub fn follow_jump(&mut self, play: &mut Play, notices: &mut Notices) -> Result<()> {
        if play.take_jump() { self.change_input(play, notices, InputFile::restart) } else { Ok(()) }
    }

    pub fn follow_rewind(&mut self, play: &mut Play, notices: &mut Notices) -> Result<()> {
        self.change_input(play, notices, InputFile::cut)
    }

    pub fn follow_new_machine(&mut self) {
        self.input.iter_mut().for_each(InputFile::seal);
    }

    fn change_input(
        &mut self,
        play: &mut Play,
        notices: &mut Notices,
        change: impl FnOnce(&mut InputFile, &mut Play) -> Result<()>,
    ) -> Result<()> {
        let Some(input) = self.input.as_mut().filter(|input| !input.has_ended) else {
            return Ok(());
        };
        let Err(cause) = change(input, play) else { return Ok(()) };
        notices.warn(format!(
            "{}: the recording has ended, since {cause:#}",
            store::name(&input.path)
        ));
        input.has_ended = true;
        self.finish_input(Some(play), None)
    }

    fn finish_streams(&mut self) -> Result<()> {
        let sound = self.sound.take().map_or(Ok(()), WavFile::finish);
        sound.and(self.pictures.take().map_or(Ok(()), GifFile::finish))
    }

    fn finish_input(&mut self, play: Option<&mut Play>, file: Option<&Path>) -> Result<()> {
        let Some(input) = &mut self.input else { return Ok(()) };
        if let Some(play) = play {
            input.stop(play);
        }
        input.write(&*self.store, file.unwrap_or(&input.path))?;
        self.input = None;
        Ok(())
    }
}

fn add_or_end<T>(
    recording: &mut Option<T>,
    add: impl FnOnce(&mut T) -> Result<()>,
    finish: fn(T) -> Result<()>,
) -> Result<()> {
    let Some(Err(error)) = recording.as_mut().map(add) else { return Ok(()) };
    recording.take().map_or(Ok(()), finish)?;
    Err(anyhow!("{error:#}; the recording has ended with what it had"))
}
