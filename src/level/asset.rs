//! Levels as Bevy assets: their loader, and an asset source that reaches any level anywhere.

use std::{
    io,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::{
    asset::{
        AssetLoadError, AssetLoader, AssetPath, LoadContext,
        io::{AssetReader, AssetReaderError, AssetSourceBuilder, PathStream, Reader, VecReader},
    },
    prelude::*,
};

use super::{Level, LevelError, LevelSource};

const SOURCE: &str = "level";

/// Lets the asset server reach built-in levels and files outside its asset folder.
/// Like any asset source, it must be added before Bevy's `AssetPlugin`.
#[derive(Debug, Default)]
pub struct LevelSourcePlugin;

impl Plugin for LevelSourcePlugin {
    fn build(&self, app: &mut App) {
        if app.is_plugin_added::<Self>() {
            return;
        }
        let registry = SourceRegistry::default();
        app.insert_resource(registry.clone());
        app.register_asset_source(
            SOURCE,
            AssetSourceBuilder::new(move || Box::new(registry.clone())),
        );
    }

    fn is_unique(&self) -> bool {
        false
    }
}

#[derive(TypePath)]
pub(super) struct LevelLoader(pub Option<SourceRegistry>);

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = ();
    type Error = LevelError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Level, LevelError> {
        let mut bytes = Vec::new();
        let read = reader.read_to_end(&mut bytes).await;
        let path = context.path();
        let registry = self.0.as_ref().filter(|_| path.source().as_str() == Some(SOURCE));
        let folder =
            registry.and_then(|sources| sources.find(path.path())).map(|source| source.folder());
        read.map_err(|error| LevelError::of_file(format!("the file cannot be read: {error}"), None))
            .and_then(|_| Level::parse_in(&bytes, folder.unwrap_or_default()))
            .map_err(|error| error.named(context.path()))
    }

    /// Not plain `toml`, which a host may use for files of its own.
    fn extensions(&self) -> &[&str] {
        &["level.toml"]
    }
}

/// The levels that have been asked for. The asset path of each is its index here, because an asset
/// path cannot hold every file name: `#` starts a label, and the text must be UTF-8.
#[derive(Resource, Clone, Default)]
pub(super) struct SourceRegistry(Arc<Mutex<Vec<LevelSource>>>);

impl SourceRegistry {
    /// A path that no asset has had, so that it is read afresh.
    pub fn register(&self, source: &LevelSource) -> AssetPath<'static> {
        let mut sources = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        sources.push(source.clone());
        AssetPath::from(format!("{SOURCE}://{}.level.toml", sources.len() - 1))
    }

    fn find(&self, path: &Path) -> Option<LevelSource> {
        let number: usize = path.file_prefix()?.to_str()?.parse().ok()?;
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(number).cloned()
    }
}

impl AssetReader for SourceRegistry {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let source = self.find(path).ok_or_else(|| AssetReaderError::NotFound(path.into()))?;
        Ok(VecReader::new(source.read()?))
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        Err::<VecReader, _>(AssetReaderError::NotFound(path.into()))
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        Err(AssetReaderError::NotFound(path.into()))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}

/// The asset server's report of a failure, as the level's author should see it.
pub(super) fn explain(source: &LevelSource, error: &AssetLoadError) -> LevelError {
    if let AssetLoadError::AssetLoaderError(failure) = error
        && let Some(error) = failure.error().downcast_ref::<LevelError>()
    {
        error.clone().named(source)
    } else if let AssetLoadError::AssetReaderError(AssetReaderError::Io(error)) = error {
        source.unreadable(error)
    } else {
        source.unreadable(&io::Error::other(error.to_string()))
    }
}
