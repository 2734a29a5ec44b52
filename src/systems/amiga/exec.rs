//! Reading Exec's lists in a machine's memory, which may hold anything while a system starts or
//! once a program has taken over the machine.

const EXEC_BASE: u32 = 4;
/// The complement of the base's own address.
const CHECK_BASE: u32 = 38;
const THIS_TASK: u32 = 276;
const DISPATCHES: u32 = 284;
const AWAITED_SIGNALS: u32 = 22;
const TRAP_CODE: u32 = 50;
const NODE_NAME: u32 = 10;
const ACTIVE_WINDOW: u32 = 52;
const WINDOW_TITLE: u32 = 32;
const MAX_NODES: usize = 64;
const MAX_TEXT: u32 = 40;

/// Each value is the list's offset in `ExecBase`.
#[derive(Clone, Copy)]
pub enum List {
    Libraries = 378,
    Ports = 392,
    ReadyTasks = 406,
    WaitingTasks = 420,
}

/// A view of Exec through a function that reads a byte of memory.
#[derive(Clone, Copy)]
pub struct Exec<Peek>(pub Peek);

impl<Peek: Fn(u32) -> Option<u8>> Exec<Peek> {
    /// A big-endian number. Unmapped memory reads as zeros.
    pub fn number(&self, address: u32, bytes: u32) -> u32 {
        (0..bytes).fold(0, |value, at| value << 8 | u32::from(self.byte(address, at)))
    }

    pub fn field(&self, structure: u32, offset: u32) -> u32 {
        self.number(structure.wrapping_add(offset), 4)
    }

    pub fn text(&self, address: u32) -> String {
        self.letters(address).map(char::from).collect()
    }

    pub fn find(&self, list: List, name: &str) -> Option<u32> {
        self.nodes(list).find(|&it| self.letters(self.field(it, NODE_NAME)).eq(name.bytes()))
    }

    pub fn has(&self, list: List, node: u32) -> bool {
        self.nodes(list).any(|it| it == node)
    }

    pub fn has_task(&self, task: u32) -> bool {
        self.base().is_some_and(|base| self.field(base, THIS_TASK) == task)
            || [List::ReadyTasks, List::WaitingTasks].into_iter().any(|list| self.has(list, task))
    }

    /// `None` unless that task is waiting.
    pub fn signals_awaited_by(&self, name: &str) -> Option<u32> {
        Some(self.field(self.find(List::WaitingTasks, name)?, AWAITED_SIGNALS))
    }

    /// How often a task has been given the processor.
    pub fn dispatches(&self) -> Option<u32> {
        Some(self.field(self.base()?, DISPATCHES))
    }

    /// Where the running task's exceptions go.
    pub fn trap_handler(&self) -> Option<u32> {
        Some(self.field(self.field(self.base()?, THIS_TASK), TRAP_CODE))
    }

    pub fn active_window(&self) -> Option<u32> {
        let intuition = self.find(List::Libraries, "intuition.library")?;
        Some(self.field(intuition, ACTIVE_WINDOW)).filter(|&window| window != 0)
    }

    pub fn active_title(&self) -> Option<String> {
        Some(self.text(self.field(self.active_window()?, WINDOW_TITLE)))
    }

    fn nodes(&self, list: List) -> impl Iterator<Item = u32> {
        let next = |&node: &u32| Some(self.field(node, 0)).filter(|&next| next != 0);
        let first = self.base().and_then(|base| next(&base.wrapping_add(list as u32)));
        std::iter::successors(first, next).take(MAX_NODES)
    }

    fn base(&self) -> Option<u32> {
        Some(self.number(EXEC_BASE, 4)).filter(|&base| self.field(base, CHECK_BASE) == !base)
    }

    fn letters(&self, address: u32) -> impl Iterator<Item = u8> {
        (0..MAX_TEXT).map(move |offset| self.byte(address, offset)).take_while(|&byte| byte != 0)
    }

    fn byte(&self, address: u32, offset: u32) -> u8 {
        address.checked_add(offset).and_then(&self.0).unwrap_or(0)
    }
}
