//! Unpacks the cells of a tile layer.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;

use super::schema::{Data, Gid};
use crate::error::{ErrorKind, Fault};

/// The `count` global tile ids of a layer or a chunk. `form` is the layer's data, which names the encoding.
pub(super) fn unpack(data: &Data, form: &Data, count: usize) -> Result<Vec<u32>, Fault> {
    let cells: Vec<u32> = match form.encoding.as_str() {
        "" | "csv" | "base64" if !data.cells.is_empty() => data.cells.iter().map(|cell| cell.gid.0).collect(),
        "" | "csv" => {
            let numbers =
                data.text.split(',').map(str::trim).filter(|number| !number.is_empty()).take(count + 1);
            let gid = |number: &str| number.parse().map(|Gid(gid)| gid).map_err(Fault::malformed);
            numbers.map(gid).collect::<Result<_, Fault>>()?
        }
        "base64" => {
            let text: Vec<u8> = data.text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
            let packed = STANDARD_PAD_INDIFFERENT
                .decode(text)
                .map_err(|error| Fault::malformed(error).of("its base64"))?;
            let bytes = decompress(&packed, &form.compression, 4 * (count as u64 + 1))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        other => return Err(Fault(ErrorKind::Unsupported, format!("its encoding is {other:?}"))),
    };
    match cells.len() {
        found if found > count => {
            Err(Fault(ErrorKind::TooLarge, format!("it unpacks to more than its {count} cells")))
        }
        found if found < count => Err(Fault::malformed(format!("it has only {found} of its {count} cells"))),
        _ => Ok(cells),
    }
}

fn decompress(packed: &[u8], compression: &str, most: u64) -> Result<Vec<u8>, Fault> {
    let damaged =
        |error: &dyn std::fmt::Display| Fault::malformed(error).of(&format!("its {compression} data"));
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        other => return Err(Fault(ErrorKind::Unsupported, format!("its compression is {other:?}"))),
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
