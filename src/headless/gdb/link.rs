//! The connection to gdb: buffered, and open to Ctrl-C.

use std::{
    io::{self, BufRead, BufReader, BufWriter, ErrorKind, Write},
    net::TcpStream,
};

use gdbstub::conn::{Connection, ConnectionExt};

use super::POLL_INTERVAL;
use crate::headless::interrupt;

pub struct Link {
    reader: BufReader<TcpStream>,
    writer: BufWriter<TcpStream>,
}

impl Link {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(POLL_INTERVAL))?;
        Ok(Self { writer: BufWriter::new(stream.try_clone()?), reader: BufReader::new(stream) })
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        use ErrorKind::{Interrupted, TimedOut, WouldBlock};
        match self.reader.fill_buf() {
            Ok([]) => Err(ErrorKind::UnexpectedEof.into()),
            Ok([first, ..]) => Ok(Some(*first)),
            Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Connection for Link {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.writer.write_all(&[byte])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl ConnectionExt for Link {
    fn read(&mut self) -> io::Result<u8> {
        self.writer.flush()?;
        loop {
            if let Some(byte) = self.next_byte()? {
                self.reader.consume(1);
                return Ok(byte);
            }
            if interrupt::take() {
                return Err(ErrorKind::Interrupted.into());
            }
        }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        self.writer.flush()?;
        self.reader.get_ref().set_nonblocking(true)?;
        let byte = self.next_byte();
        self.reader.get_ref().set_nonblocking(false)?;
        byte
    }
}
