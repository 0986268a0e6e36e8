//! Large levels in each form that the editors save, 1,000 cells wide.

use std::fmt::Write;

pub const FORMS: [&str; 5] = ["csv", "xml", "chunks", "json", "ldtk"];

/// Empty, full, sloped and concave tiles, some of them flipped.
fn gid(column: u32, row: u32) -> u32 {
    [0, 1, 2, 3, 2 | 1 << 31, 3 | 1 << 29][(column + 5 * row) as usize % 7 % 6] * u32::from(column < 999)
        + u32::from(column == 999)
}

fn json_points(points: &[[u32; 2]]) -> String {
    points.iter().map(|[x, y]| format!(r#"{{"x": {x}, "y": {y}}}"#)).collect::<Vec<String>>().join(", ")
}

pub fn level(form: &str, rows: u32) -> String {
    let cells = |[left, top, columns, rows]: [u32; 4], spell: &dyn Fn(u32) -> String, between: &str| {
        let cells =
            (top..top + rows).flat_map(|row| (left..left + columns).map(move |column| gid(column, row)));
        cells.map(spell).collect::<Vec<String>>().join(between)
    };
    let whole = [0, 0, 1000, rows];
    let data = match form {
        "csv" => format!(r#"<data encoding="csv">{}</data>"#, cells(whole, &|gid| gid.to_string(), ",")),
        "xml" => format!("<data>{}</data>", cells(whole, &|gid| format!(r#"<tile gid="{gid}"/>"#), "\n   ")),
        "chunks" => {
            let mut chunks = String::new();
            for [x, y] in (0..rows).step_by(20).flat_map(|y| (0..1000).step_by(20).map(move |x| [x, y])) {
                let cells = cells([x, y, 20, 20], &|gid| gid.to_string(), ",");
                let _ = write!(chunks, r#"<chunk x="{x}" y="{y}" width="20" height="20">{cells}</chunk>"#);
            }
            format!(r#"<data encoding="csv">{chunks}</data>"#)
        }
        "json" => {
            let cells = cells(whole, &|gid| gid.to_string(), ", ");
            return format!(
                r#"{{"orientation": "orthogonal", "width": 1000, "height": {rows}, "tilewidth": 16, "tileheight": 16,
                "layers": [{{"type": "tilelayer", "data": [{cells}]}}], "tilesets": [{{"firstgid": 1, "tiles": [
                {{"id": 0, "objectgroup": {{"objects": [{{"width": 16, "height": 16}}]}}}},
                {{"id": 1, "objectgroup": {{"objects": [{{"polygon": [{}]}}]}}}},
                {{"id": 2, "objectgroup": {{"objects": [{{"polygon": [{}]}}]}}}}]}}]}}"#,
                json_points(&[[0, 16], [16, 0], [16, 16]]),
                json_points(&[[0, 0], [8, 0], [8, 8], [16, 8], [16, 16], [0, 16]]),
            );
        }
        _ => {
            let cells = cells(whole, &|gid| (gid % 4).to_string(), ",");
            return format!(
                r#"{{"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {{"layers": []}}, "levels": [{{
                "identifier": "Big", "pxWid": 16000, "pxHei": {}, "layerInstances": [{{"__identifier": "Collisions", "__type": "IntGrid",
                "__cWid": 1000, "__cHei": {rows}, "__gridSize": 16, "layerDefUid": 1, "intGridCsv": [{cells}]}}]}}]}}"#,
                16 * rows
            );
        }
    };
    format!(
        r#"<map orientation="orthogonal" width="1000" height="{rows}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16">
        <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>
        <tile id="1"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
        <tile id="2"><objectgroup><object><polygon points="0,0 8,0 8,8 16,8 16,16 0,16"/></object></objectgroup></tile>
        </tileset><layer>{data}</layer></map>"#
    )
}
