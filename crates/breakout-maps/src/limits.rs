//! How large a level may be. One past a limit is refused quickly. A later release may widen a limit, but never narrows one.

/// The most bytes of all the files of one load. Each object also counts the bytes that it takes from a template or a tile.
pub const MAX_BYTES: u64 = 1 << 28;

/// The most cells of one layer or chunk, once unpacked: 4,096 by 4,096.
pub const MAX_LAYER_CELLS: u64 = 1 << 24;

/// The most cells of all layers.
pub const MAX_CELLS: u64 = 1 << 26;

/// The most objects, and the most bodies.
pub const MAX_OBJECTS: u64 = 1 << 18;

/// The most corners of all shapes. A tile's count once for each layer and flip that it is used with.
pub const MAX_CORNERS: u64 = 1 << 22;

/// The most bytes of names, tags and properties that the rules are shown. A layer's count again for each item in it.
pub const MAX_LABEL_BYTES: u64 = 1 << 29;

/// The most layers, objects, tiles of tilesets, properties and such elements in all the files. Cells and corners do not count.
pub const MAX_ELEMENTS: u64 = 1 << 22;

/// How deeply the elements of an XML file may be nested.
pub const MAX_DEPTH: usize = 64;

/// The same for the arrays and objects of a JSON file, which takes two of those for each group of layers.
pub const MAX_JSON_DEPTH: usize = 126;
