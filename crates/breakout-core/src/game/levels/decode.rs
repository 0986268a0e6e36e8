//! From a file's bytes to text.

use alloc::borrow::Cow;
use alloc::string::String;

/// What Windows means by the bytes 0x80 to 0x9f, which in Latin-1 are control characters that nobody types.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Tells the encoding by its byte-order mark, or else by the zero in UTF-16's first character, which in a level
/// set is ASCII.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => utf16(bytes, u16::from_le_bytes).into(),
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => utf16(bytes, u16::from_be_bytes).into(),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            // Line by line, as a set may be joined from files in both encodings.
            Err(_) => {
                bytes.split_inclusive(|&byte| byte == b'\n').map(utf8_or_latin1).collect::<String>().into()
            }
        },
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn utf8_or_latin1(line: &[u8]) -> Cow<'_, str> {
    let latin1 = |&byte: &u8| {
        let windows = byte.checked_sub(0x80).and_then(|index| WINDOWS_1252.chars().nth(index.into()));
        windows.unwrap_or(byte.into())
    };
    str::from_utf8(line).map_or_else(|_| line.iter().map(latin1).collect(), Cow::from)
}
