//! Turns each part of Tiled's JSON into the same part of the schema that XML is read into.

mod loose;
mod properties;
mod schema;

use std::collections::BTreeMap;

use glam::DVec2;

use super::schema::{self as model, Child};
use loose::{Cells, Collection, Flag, Loose};
use schema::{Chunk, Layer, Object, Point, Tile};
pub(super) use schema::{Map, Template, Tileset};

fn each<A, B: From<A>>(list: Option<Vec<A>>) -> Vec<B> {
    list.into_iter().flatten().map(B::from).collect()
}

impl From<Map> for model::Map {
    fn from(map: Map) -> Self {
        let mut children = vec![Child::Properties(properties::list(map.properties, map.propertytypes))];
        children.extend(each(map.tilesets).into_iter().map(Child::Tileset));
        children.extend(map.layers.into_iter().map(Child::from));
        Self {
            orientation: map.orientation,
            class: map.class.get(),
            columns: map.width.get(),
            rows: map.height.get(),
            tile_width: map.tilewidth.get(),
            tile_height: map.tileheight.get(),
            is_infinite: map.infinite.get().0,
            children,
        }
    }
}

impl From<Layer> for Child {
    fn from(mut layer: Layer) -> Self {
        match &*std::mem::take(&mut layer.sort).get() {
            "group" => Self::Group(layer.into()),
            "" if layer.layers.is_some() => Self::Group(layer.into()),
            "tilelayer" | "" => Self::Layer(layer.into()),
            "objectgroup" => Self::ObjectGroup(layer.into()),
            "imagelayer" => Self::ImageLayer(layer.into()),
            _ => Self::Other,
        }
    }
}

impl From<Layer> for model::Layer {
    fn from(layer: Layer) -> Self {
        let data = (layer.data.is_some() || layer.chunks.is_some()).then(|| {
            let Cells { text, list } = layer.data.unwrap_or_default();
            model::Data {
                encoding: layer.encoding.get(),
                compression: layer.compression.get(),
                x: layer.startx.get(),
                y: layer.starty.get(),
                text,
                cells: list,
                chunks: each(layer.chunks),
                ..model::Data::default()
            }
        });
        Self {
            id: layer.id.get(),
            name: layer.name.get(),
            class: layer.class.get(),
            x: layer.x.get(),
            y: layer.y.get(),
            columns: layer.width.0,
            rows: layer.height.0,
            offset_x: layer.offsetx.get(),
            offset_y: layer.offsety.get(),
            properties: properties::list(layer.properties, layer.propertytypes),
            data,
            objects: each(layer.objects),
            layers: each(layer.layers),
        }
    }
}

impl From<Chunk> for model::Data {
    fn from(Chunk { x, y, width, height, data }: Chunk) -> Self {
        let (x, y, columns, rows) = (x.get(), y.get(), width.get(), height.get());
        Self { x, y, columns, rows, text: data.text, cells: data.list, ..Self::default() }
    }
}

impl From<Tileset> for model::Tileset {
    fn from(tileset: Tileset) -> Self {
        let (mut types, apart) = (tileset.tilepropertytypes.unwrap_or_default(), tileset.tileproperties);
        let mut tiles: BTreeMap<u32, model::Tile> = match tileset.tiles {
            Collection::List(tiles) => tiles.into_iter().map(|tile| (tile.id.get(), tile.into())).collect(),
            Collection::Keyed(tiles) => tiles.into_iter().map(|(id, tile)| (id, tile.into())).collect(),
        };
        for (id, properties) in apart.into_iter().flatten() {
            tiles.entry(id).or_default().properties = properties::list(properties, types.remove(&id));
        }
        let (offset, grid) = (tileset.tileoffset.unwrap_or_default(), tileset.grid.unwrap_or_default());
        Self {
            first_gid: tileset.firstgid.get(),
            source: tileset.source,
            name: tileset.name.get(),
            class: tileset.class.get(),
            tile_width: tileset.tilewidth.0,
            tile_height: tileset.tileheight.0,
            alignment: tileset.objectalignment.get(),
            render_size: tileset.tilerendersize.get(),
            fill_mode: tileset.fillmode.get(),
            offset: model::Offset { x: offset.x.get(), y: offset.y.get() },
            grid: model::Grid {
                orientation: grid.orientation.get(),
                width: grid.width.get(),
                height: grid.height.get(),
            },
            properties: properties::list(tileset.properties, tileset.propertytypes),
            tiles: tiles.into_iter().map(|(id, tile)| model::Tile { id, ..tile }).collect(),
        }
    }
}

impl From<Tile> for model::Tile {
    fn from(tile: Tile) -> Self {
        Self {
            id: tile.id.get(),
            class: tile.class.get(),
            sort: tile.sort.get(),
            width: tile.width.0,
            height: tile.height.0,
            image: model::Image { width: tile.imagewidth.0, height: tile.imageheight.0 },
            properties: properties::list(tile.properties, None),
            shapes: tile.objectgroup.map(|shapes| (*shapes).into()).unwrap_or_default(),
        }
    }
}

impl From<Template> for model::Template {
    fn from(template: Template) -> Self {
        Self { tileset: template.tileset.map(Into::into), object: template.object.into() }
    }
}

impl From<Object> for model::Object {
    fn from(object: Object) -> Self {
        let mark = |flag: Loose<Flag>| flag.get().0.then_some(model::Mark {});
        let points = |points: Vec<Point>| {
            model::Points(Some(points.into_iter().map(|it| DVec2::new(it.x.get(), it.y.get())).collect()))
        };
        Self {
            id: object.id.get(),
            template: object.template,
            name: object.name.get(),
            class: object.class.get(),
            sort: object.sort.get(),
            gid: object.gid.get(),
            x: object.x.get(),
            y: object.y.get(),
            width: object.width.get(),
            height: object.height.get(),
            rotation: object.rotation.0,
            properties: properties::list(object.properties, object.propertytypes),
            ellipse: mark(object.ellipse),
            capsule: mark(object.capsule),
            point: mark(object.point),
            text: object.text.map(|_| model::Mark {}),
            polygon: object.polygon.map(points),
            polyline: object.polyline.map(points),
        }
    }
}
