//! The decoding of [`super::decode`] for a stream, a line at a time, so that a program can answer
//! one line before the next is typed.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8};

use super::decode::{decode_line, detect, normalize};

const CHUNK_BYTES: usize = 64 * 1024;

pub struct LineReader<R> {
    reader: R,
    /// UTF-8 or Windows-1252; UTF-16 is converted on its way in.
    buffer: Vec<u8>,
    start: usize,
    started: bool,
    utf16: Option<Decoder>,
    /// An LF that comes next belongs to the CR that ended the last line.
    after_cr: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, buffer: Vec::new(), start: 0, started: false, utf16: None, after_cr: false }
    }

    /// Whether the next line may have to be waited for.
    pub fn may_block(&self) -> bool {
        !self.buffer[self.start..].iter().skip(usize::from(self.after_cr)).any(is_line_end)
    }

    /// The next line without its end. One longer than `max_bytes` is an `OutOfMemory` error.
    pub fn next_line(&mut self, max_bytes: usize) -> io::Result<Option<String>> {
        let mut searched = 0;
        loop {
            if self.after_cr && self.start < self.buffer.len() {
                self.start += usize::from(self.buffer[self.start] == b'\n');
                self.after_cr = false;
            }
            let pending = &self.buffer[self.start..];
            if let Some(found) = pending[searched..].iter().position(is_line_end) {
                let length = searched + found;
                let line = clean(&pending[..length]);
                self.after_cr = pending[length] == b'\r';
                self.start += length + 1;
                return Ok(Some(line));
            }
            searched = pending.len();
            if searched > max_bytes {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
            if !self.fill()? {
                let line = clean(&self.buffer[self.start..]);
                self.start = self.buffer.len();
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
        }
    }

    /// Reads more; gives `false` at the end of the stream.
    fn fill(&mut self) -> io::Result<bool> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let mut chunk = vec![0; CHUNK_BYTES];
        let count = self.reader.read(&mut chunk)?;
        let mut bytes = &chunk[..count];
        if !self.started {
            let (encoding, body) =
                detect(bytes).map_err(|kind| io::Error::new(io::ErrorKind::InvalidData, kind))?;
            self.utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
            self.started = true;
            bytes = body;
        }
        match &mut self.utf16 {
            None => self.buffer.extend_from_slice(bytes),
            Some(decoder) => {
                let mut text = String::with_capacity(bytes.len() * 2 + 8);
                let _ = decoder.decode_to_string(bytes, &mut text, false);
                self.buffer.extend_from_slice(text.as_bytes());
            }
        }
        Ok(count > 0)
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn clean(line: &[u8]) -> String {
    normalize(&decode_line(line)).into_owned()
}

#[cfg(test)]
mod tests {
    use super::super::decode::tests::{CLEAN, saved_forms};
    use super::*;

    #[test]
    fn a_stream_cut_anywhere_reads_like_the_clean_file() {
        for form in saved_forms() {
            for cut in 4..form.len() {
                let mut reader = LineReader::new(form[..cut].chain(&form[cut..]));
                let lines: Vec<_> = std::iter::from_fn(|| reader.next_line(100).unwrap()).collect();
                assert_eq!(lines, CLEAN.lines().collect::<Vec<_>>(), "{form:?} cut at {cut}");
            }
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = LineReader::new(io::repeat(b'a')).next_line(1 << 20).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::OutOfMemory);
    }
}
