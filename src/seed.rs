//! From text to the number that seeds a level.

use crc32fast::Hasher;

/// The CRC-32 of the ASCII-lowercased text, each UTF-16 code unit widened to four little-endian bytes.
/// This is Unreal's `FCrc::StrCrc32`, so a key gives the same number there and here.
///
/// ```
/// assert_eq!(clew::seed_number("BP_Pickup_Test_C_1"), 2125975711);
/// ```
pub fn seed_number(text: &str) -> u32 {
    // Appending a word to a CRC is shifting it four bytes along, which `combine` does. `update` would give the same
    // number, but brings a 16 KB table that no compression shrinks.
    let append = |state: u32, unit: u16| {
        let mut crc = Hasher::new_with_initial(state ^ u32::from(unit));
        crc.combine(&Hasher::new_with_initial_len(0, 4));
        crc.finalize()
    };
    !text.to_ascii_lowercase().encode_utf16().fold(u32::MAX, append)
}
