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
        &mut self.bytes.as_mut_slice()[self.length..]
    }

    #[cold]
    fn grow(&mut self, bytes: usize) {
        let mut larger = vec![0; self.length + self.length / 2 + bytes + 200];
        larger[..self.length].copy_from_slice(&self.bytes[..self.length]);
        self.bytes = larger;
    }

    fn add_bytes(&mut self, piece: &[u8]) {
        let (spare, mut at) = (self.spare(piece.len()), 0);
        while at < piece.len() {
            spare[at] = piece[at];
            at += 1;
        }
        self.length += at;
    }

    pub fn add(&mut self, piece: &str) -> &mut Self {
        self.add_bytes(piece.as_bytes());
        self
    }

    /// Appends one ASCII character and then a number.
    pub fn number(&mut self, before: u8, number: i32) -> &mut Self {
        let (spare, mut rest) = (self.spare(12), number.unsigned_abs());
        let (first, mut bound) = (1 + usize::from(number < 0), 10);
        let mut end = first + 1;
        while u64::from(rest) >= bound {
            (end, bound) = (end + 1, bound * 10);
        }
        (spare[0], spare[1]) = (before, b'-');
        let mut at = end;
        while at > first {
            at -= 1;
            (spare[at], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        self.length += end;
        self
    }

    pub fn ends_with(&self, byte: u8) -> bool {
        self.bytes.get(self.length.wrapping_sub(1)) == Some(&byte)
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
