//! The settings of a load, and the load itself.

use std::fmt;
use std::io;
use std::path::Path;
use std::sync::Arc;

use breakout_core::{Vec2, World};
use glam::{DAffine2, DVec2};

use crate::error::{ErrorKind, Fault, Result};
use crate::files::{Files, Resolver, read_from_disk};
use crate::format::Format;
use crate::item::Item;
use crate::level::Level;
use crate::plan::Plan;
use crate::role::Role;

/// Adds a Tiled map in XML or JSON, or all the levels of an LDtk project, to a world: in the editor's pixels, with y down, and by
/// [the default rules](Item::by_default). After an error, the world is as it was.
pub fn load(world: &mut World, path: impl AsRef<Path>) -> Result<Level> {
    Loader::new().load(world, path)
}

/// Loads levels with the game's own rules and units.
///
/// ```no_run
/// use breakout_maps::{Loader, Role};
///
/// let loader = Loader::new().scale(1.0 / 16.0).y_up(true).rules(|item| match () {
///     () if item.is("water") => Role::SENSOR.pooled(true).user_data(7),
///     () if item.is("ledge") => Role::ONE_WAY,
///     () => item.by_default(),
/// });
/// let level = loader.load(&mut breakout_core::World::new(), "assets/world.ldtk")?;
/// # Ok::<(), breakout_maps::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Loader<'a> {
    rules: Arc<dyn Fn(&Item<'_>) -> Role + Send + Sync + 'a>,
    scale: f32,
    origin: Vec2,
    is_y_up: bool,
    level: Option<String>,
    depth: Option<i32>,
}

impl Default for Loader<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Loader<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scale, origin, is_y_up, level, depth, .. } = self;
        write!(
            formatter,
            "Loader {{ scale: {scale}, origin: {origin}, y_up: {is_y_up}, level: {level:?}, depth: {depth:?}, .. }}"
        )
    }
}

impl<'a> Loader<'a> {
    /// A loader that does as [`load`] does.
    pub fn new() -> Self {
        let rules = Arc::new(|item: &Item<'_>| item.by_default());
        Self { rules, scale: 1.0, origin: Vec2::ZERO, is_y_up: false, level: None, depth: None }
    }

    /// Says what each tile, object and IntGrid value is. Default: [`Item::by_default`].
    pub fn rules(self, rules: impl Fn(&Item<'_>) -> Role + Send + Sync + 'a) -> Self {
        Self { rules: Arc::new(rules), ..self }
    }

    /// The length in the world of one of the editor's pixels. Default: 1.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Where in the world the editor's origin goes. That is the top left corner of a Tiled map. Default: the world's origin.
    pub fn origin(self, origin: impl Into<Vec2>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// Whether the world's y points up, so that the level hangs below its origin. Default: `false`.
    pub fn y_up(self, is_y_up: bool) -> Self {
        Self { is_y_up, ..self }
    }

    /// Loads only the LDtk level with this identifier or `iid`, at its place in the project. In a project of several worlds,
    /// it may name a whole world. Default: all the levels of the first world.
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Loads only the LDtk levels at this depth. Default: every depth.
    pub fn depth(self, depth: i32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Adds the level in a file to a world. After an error, the world is as it was.
    ///
    /// Of the files that the level refers to, it opens only regular ones whose names end as those of tilesets, templates and levels do.
    /// An error quotes nothing from one that turns out to be something else.
    pub fn load(&self, world: &mut World, path: impl AsRef<Path>) -> Result<Level> {
        self.load_from(world, path.as_ref(), &mut read_from_disk)
    }

    /// The same with no disk. `resolver` gives the bytes at `path`, and then at the path of each tileset, template or level
    /// that it refers to, joined to its folder. Those may lead out of that folder, but it is asked only for names that
    /// end as those of such files do.
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// let map = br#"<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
    ///   <objectgroup name="Collision"><object x="0" y="24" width="32" height="8"/></objectgroup>
    /// </map>"#;
    /// let mut world = breakout_core::World::new();
    /// let level = breakout_maps::Loader::new().load_with(&mut world, "floor.tmx", |_| Ok(map.to_vec()))?;
    /// assert_eq!(world.body(level.bodies[0])?.position().y, 28.0);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load_with(
        &self,
        world: &mut World,
        path: impl AsRef<Path>,
        mut resolver: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Level> {
        self.load_from(world, path.as_ref(), &mut |path, _| resolver(path))
    }

    fn load_from<'b>(&self, world: &mut World, path: &Path, resolver: &'b mut Resolver<'b>) -> Result<Level> {
        self.plan(path, Files::new(resolver))?.carry_out(world).map_err(|fault| fault.in_file(path))
    }

    fn plan(&self, path: &Path, mut files: Files<'_>) -> Result<Plan<'_>> {
        let refuse = |kind: ErrorKind, cause: &str| Err(Fault(kind, cause.into()).in_file(path));
        let Self { scale, origin, .. } = *self;
        if !(scale.is_finite() && scale > 0.0 && origin.is_finite()) {
            let cause = format!(
                "the scale is {scale} and the origin {origin}, but both must be finite, and the scale above 0"
            );
            return refuse(ErrorKind::Unsuited, &cause);
        }
        let axes = DVec2::new(1.0, if self.is_y_up { -1.0 } else { 1.0 }) * f64::from(scale);
        let mut plan = Plan::new(
            &*self.rules,
            DAffine2::from_translation(origin.as_dvec2()) * DAffine2::from_scale(axes),
        );
        let document = files.read_main(path)?;
        match Format::of(&document, &mut files.elements)? {
            #[cfg(feature = "tiled")]
            Format::Tiled => crate::tiled::read(document, &mut files, &mut plan)?,
            #[cfg(not(feature = "tiled"))]
            Format::Tiled => {
                return refuse(ErrorKind::Unsupported, "to read a Tiled map needs the feature `tiled`");
            }
            #[cfg(feature = "ldtk")]
            Format::Ldtk => {
                let choice = crate::ldtk::Choice { level: self.level.as_deref(), depth: self.depth };
                crate::ldtk::read(&document, choice, &mut files, &mut plan)?;
            }
            #[cfg(not(feature = "ldtk"))]
            Format::Ldtk => {
                return refuse(ErrorKind::Unsupported, "to read an LDtk project needs the feature `ldtk`");
            }
        }
        Ok(plan)
    }
}
