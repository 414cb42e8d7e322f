//! Building long texts of short pieces. In wasm, appending to a `String` costs a call out of the module each time.

pub(crate) struct Buffer {
    /// Longer than the text, so that appending only has to write.
    bytes: Vec<u8>,
    length: usize,
    /// Writing through `io::Write` fails past so many bytes.
    limit: usize,
}

impl Default for Buffer {
    fn default() -> Self {
        Self::limited_to(usize::MAX)
    }
}

impl Buffer {
    pub fn limited_to(bytes: usize) -> Self {
        Self { bytes: Vec::new(), length: 0, limit: bytes }
    }

    #[inline(always)]
    fn spare(&mut self, bytes: usize) -> &mut [u8] {
        if self.length + bytes > self.bytes.len() {
            self.grow(bytes);
        }
        &mut self.bytes[self.length..]
    }

    #[cold]
    fn grow(&mut self, bytes: usize) {
        let mut larger = vec![0; self.length + self.length / 2 + bytes + 200];
        larger[..self.length].copy_from_slice(&self.bytes[..self.length]);
        self.bytes = larger;
    }

    #[allow(clippy::manual_memcpy)]
    fn add_bytes(&mut self, piece: &[u8]) {
        // Most pieces are a few bytes, for which a loop is quicker than a call to copy them.
        let spare = self.spare(piece.len());
        for index in 0..piece.len() {
            spare[index] = piece[index];
        }
        self.length += piece.len();
    }

    pub fn add(&mut self, piece: &str) -> &mut Self {
        self.add_bytes(piece.as_bytes());
        self
    }

    /// Appends one ASCII character and then a number.
    pub fn number(&mut self, before: u8, number: i32) -> &mut Self {
        self.add_bytes(&[before]);
        self.add(itoa::Buffer::new().format(number))
    }

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }

    pub fn finish(mut self) -> String {
        self.bytes.truncate(self.length);
        String::from_utf8(self.bytes).unwrap_or_default()
    }
}

impl std::io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        self.add_bytes(bytes);
        if self.length <= self.limit { Ok(()) } else { Err(std::io::ErrorKind::FileTooLarge.into()) }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_read_as_the_standard_library_writes_them() {
        for number in [0, 9, 10, -1, -10, 999_999_999, 1_000_000_000, i32::MAX, i32::MIN] {
            assert_eq!(super::Buffer::default().add("é").number(b',', number).as_str(), format!("é,{number}"));
        }
    }
}
