//! Loads a Tiled map in XML, with its tileset and its template.
#![no_main]

use breakout_fuzz::maps::{input, load};
use breakout_fuzz::seed;

const LAYERS: [&str; 8] = [
    r#"<layer name="Collision" x="1" offsety="3"><data encoding="csv">1,2,0,3221225474,536870915,4</data></layer>"#,
    r#"<layer width="2" height="1"><data><tile gid="2"/><tile/></data></layer><imagelayer name="Sky"/>"#,
    r#"<layer><data encoding="base64" compression="zlib">eJxjZGBgYGKAACDdwAykGYEYAAUMAIo=</data></layer>"#,
    r#"<layer><data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgYoAAIN3ADKQZgRgA3Sd3VBgAAAA=</data></layer>"#,
    r#"<layer><data encoding="base64" compression="zstd">KLUv/SAYwQAAAQAAAAIAAAAAAAAAAgAAgAMAAAABAAAA</data></layer>"#,
    r#"<group class="solid" offsetx="5"><layer><data encoding="csv"><chunk x="-16" y="0" width="2" height="1">1,2</chunk>
    <chunk x="9000" y="700" width="1" height="2">2,3</chunk></data></layer></group>"#,
    r#"<objectgroup name="Collision"><object id="1" x="3" y="4" width="20" height="9" rotation="30"><ellipse/></object>
    <object width="8" height="20"><capsule/></object><object><polygon points="0,0 40,40 40,0 0,40 -9,7"/></object>
    <object><polyline points="0,0 9,9 20,0"/></object><object><point/></object><object width="9"><text>Hi</text></object></objectgroup>"#,
    r#"<objectgroup><object gid="2147483650" width="30" height="9" rotation="12"/><object template="kinds/2.tx" x="9"><properties>
    <property name="to" type="object" value="0"/><property name="all" type="list"><item type="float" value="1.5"/></property>
    <property name="at" type="class"><properties><property name="n" type="int" value="2"/></properties></property>
    </properties></object></objectgroup>"#,
];

const TILESET: &str = r#"<tileset name="t" tilewidth="16" tileheight="24" objectalignment="top" tilerendersize="grid" fillmode="preserve-aspect-fit">
<tileoffset x="2" y="-3"/><grid orientation="isometric" width="16" height="8"/>
<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties><image width="20" height="30"/></tile>
<tile id="1" type="step"><objectgroup><object><polygon points="0,0 4,0 4,12 16,12 16,16 0,16"/></object><object template="2.tx"/></objectgroup></tile>
<tile id="2"><properties><property name="isSolid" value="yes"/></properties></tile></tileset>"#;

const TEMPLATE: &str = r#"<template><tileset firstgid="1" source="../1.tsx"/><object name="door" gid="2" width="9" height="9">
<properties><property name="script" type="file" value="../open.lua"/></properties></object></template>"#;

fn seeds() -> [Vec<u8>; 8] {
    let start =
        r#"<map orientation="orthogonal" infinite="1" width="3" height="2" tilewidth="16" tileheight="16">"#;
    LAYERS.map(|layers| {
        input(&[
            &format!(r#"{start}<tileset firstgid="1" source="1.tsx"/>{layers}</map>"#),
            TILESET,
            TEMPLATE,
        ])
    })
}

libfuzzer_sys::fuzz_target!(init: seed("tiled_xml", seeds()), |bytes: &[u8]| load("map.tmx", b'<', bytes));
