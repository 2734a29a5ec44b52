//! The System's variables in low memory, by their names in *Inside Macintosh*.

/// The System's copy of the clock chip's count.
pub const TIME: u32 = 0x20C;
/// The first volume control block.
pub const VCB_Q_HEAD: u32 = 0x358;
/// Three copies of the pointer's position, each a vertical and a horizontal word.
pub const M_TEMP: u32 = 0x828;
pub const RAW_MOUSE: u32 = 0x82C;
pub const MOUSE: u32 = 0x830;
/// The top, left, bottom and right of where the cursor may go.
pub const CRSR_PIN: u32 = 0x834;
/// Set when the cursor must be redrawn. The next byte is set while it follows the mouse.
pub const CRSR_NEW: u32 = 0x8CE;
/// The running application's name, after a length byte.
pub const CUR_AP_NAME: u32 = 0x910;
/// Twelve bytes for the running application's own use.
pub const APPL_SCRATCH: u32 = 0xA78;
/// The number of the last system error.
pub const DS_ERR_CODE: u32 = 0xAF0;
