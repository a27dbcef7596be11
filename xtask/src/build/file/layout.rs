//! Laying out the copies of a source and of its neighbours, so that the language finds the same
//! files among the copies as among the originals.

use crate::workspace::{Classes, Slot, SourceFile};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use xtask_base::encoding::{self, LineEnds};
use xtask_base::text::show_path;
use xtask_judge::process::{Copies, link_folder};

#[derive(Hash)]
pub(crate) struct Layout {
    /// The place of the source's own copy.
    pub source: PathBuf,
    /// By their places, which are relative.
    items: BTreeMap<PathBuf, Item>,
}

#[derive(Hash)]
struct Item {
    original: PathBuf,
    /// `None` for a folder, which is linked to.
    content: Option<Vec<u8>>,
}

impl Layout {
    /// `name` and `text` are those of the source's copy.
    pub(crate) fn new(
        file: &SourceFile,
        name: &Path,
        text: Vec<u8>,
        others: BTreeSet<PathBuf>,
    ) -> Self {
        let own_folder = file.plain_folder();
        let has_packages = file.language.run.has(Slot::MainClass);
        let holds_all = |base: &&Path| others.iter().all(|other| other.starts_with(base));
        let mut base = own_folder.as_path();
        if !has_packages {
            base = base.ancestors().find(holds_all).unwrap_or(base);
        }

        let mut items = BTreeMap::new();
        for original in &others {
            let mut place = original.strip_prefix(base).ok().map(PathBuf::from);
            let mut content = fs::read(original).ok();
            if let Some(saved) = content.take_if(|_| file.language.claims(original)) {
                let plain = encoding::plain_bytes(&saved, LineEnds::Unix).unwrap_or(saved);
                if has_packages {
                    let package = Classes::of(&String::from_utf8_lossy(&plain)).package_folder();
                    place = original.file_name().map(|name| package.join(name));
                }
                content = Some(plain);
            }
            if let Some(place) = place
                && (content.is_some() || original.is_dir())
            {
                items.insert(place, Item { original: original.clone(), content });
            }
        }
        // Nothing may be written through a link.
        let links: Vec<_> = items.iter().filter(|(_, item)| item.content.is_none()).collect();
        let links: Vec<_> = links.into_iter().map(|(place, _)| place.clone()).collect();
        items.retain(|place, _| !links.iter().any(|link| place != link && place.starts_with(link)));

        let source = own_folder.strip_prefix(base).unwrap_or(Path::new("")).join(name);
        items.retain(|place, _| !source.starts_with(place));
        items.insert(source.clone(), Item { original: file.path.clone(), content: Some(text) });
        Self { source, items }
    }

    pub(crate) fn originals(&self) -> impl Iterator<Item = PathBuf> {
        self.items.values().map(|item| item.original.clone())
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        for (place, item) in &self.items {
            let copy = folder.join(place);
            let write = |()| match &item.content {
                Some(content) => fs::write(&copy, content),
                None => link_folder(&item.original, &copy),
            };
            fs::create_dir_all(copy.parent().unwrap_or(folder))
                .and_then(write)
                .with_context(|| format!("cannot write {}", copy.display()))?;
        }
        Ok(())
    }

    pub(crate) fn copies_in(&self, folder: &Path) -> Copies {
        // Backwards, so that `a.json` comes before `a.js`.
        let items = self.items.iter().rev();
        let originals = items.map(|(place, item)| (place.clone(), show_path(&item.original)));
        Copies { folder: folder.into(), originals: originals.collect() }
    }
}
