//! Cases that come in a zip.

use super::{Found, Unused, UnusedFile, layout};
use anyhow::{Context, Result, anyhow};
use flate2::{Crc, read::DeflateDecoder};
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use tempfile::TempDir;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::text::{self, show_path};
use xtask_base::units::Bytes;

const MOST_BYTES: Bytes = Bytes::mib(4096);
const MOST_ENTRIES: usize = 100_000;
const UNPACK_IT: &str = "unpack it yourself, and name the folder";

/// A temporary copy of a zip's files, which lasts until this is dropped.
pub(crate) struct Unpacked {
    zip: PathBuf,
    folder: TempDir,
    /// They are never made, since a link could lead anywhere.
    links: Vec<String>,
    inner_zips: Vec<String>,
}

/// A file as the zip's directory states it.
struct Member {
    /// Relative, and separated by `/`.
    name: String,
    is_link: bool,
    is_deflated: bool,
    size: u64,
    checksum: u32,
    place: ZipArchiveEntryWayfinder,
}

impl Unpacked {
    /// Nothing is written unless the whole directory is within the limits.
    pub(crate) fn new(zip: &Path, cancel: &Cancel) -> Result<Self> {
        Self::unpack(zip, cancel).with_context(|| format!("cannot unpack {}", show_path(zip)))
    }

    /// Files that are not used are named by their place in the zip.
    pub(crate) fn find(&self) -> Result<Found> {
        let found = super::find(self.folder.path());
        let mut found = found.with_context(|| format!("in {}", show_path(&self.zip)))?;
        for file in &mut found.unused {
            file.path = self.zip.join(file.path.strip_prefix(&self.folder)?);
        }
        let unused = |name: &String, reason| UnusedFile { path: self.zip.join(name), reason };
        let links = self.links.iter().filter(|name| layout::classify(name).is_some());
        found.unused.extend(links.map(|name| unused(name, Unused::NotAFile)));
        found.unused.extend(self.inner_zips.iter().map(|name| unused(name, Unused::InnerZip)));
        Ok(found)
    }

    fn unpack(zip: &Path, cancel: &Cancel) -> Result<Self> {
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let archive = ZipArchive::from_file(File::open(zip)?, &mut buffer).map_err(|_| {
            fixable("it is not a zip, or is cut short", "name a folder of cases, or a zip of one")
        })?;
        let members = members(&archive, &mut buffer)?;
        let folder = xtask_base::files::private_folder("cases-")?;
        let mut links = Vec::new();
        let mut inner_zips = Vec::new();
        for member in members {
            if member.is_link {
                links.push(member.name);
            } else if member.name.to_lowercase().ends_with(".zip") {
                inner_zips.push(member.name);
            } else {
                let extracted = member.extract(&archive, folder.path(), &mut buffer, cancel);
                extracted.with_context(|| text::clip(&member.name, 100))?;
            }
        }
        Ok(Self { zip: zip.to_owned(), folder, links, inner_zips })
    }
}

fn members(archive: &ZipArchive<FileReader>, buffer: &mut [u8]) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    let mut entries = archive.entries(buffer);
    let mut count = 0;
    let mut bytes: u64 = 0;
    while let Some(entry) = entries.next_entry().map_err(damaged)? {
        count += 1;
        bytes = bytes.saturating_add(entry.uncompressed_size_hint());
        if count > MOST_ENTRIES {
            return Err(fixable(format!("it has more than {MOST_ENTRIES} entries"), UNPACK_IT));
        }
        if bytes > MOST_BYTES.0 {
            return Err(fixable(format!("it holds more than {MOST_BYTES}"), UNPACK_IT));
        }
        let Some(name) = file_name(entry.file_path().as_bytes())? else { continue };
        let method = entry.compression_method();
        if entry.flags().is_encrypted() {
            return Err(fixable("it has a password", UNPACK_IT));
        }
        if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&method) {
            return Err(fixable(format!("its compression, {method}, is not supported"), UNPACK_IT));
        }
        members.push(Member {
            name,
            is_link: entry.mode().is_symlink(),
            is_deflated: method == CompressionMethod::DEFLATE,
            size: entry.uncompressed_size_hint(),
            checksum: entry.crc32(),
            place: entry.wayfinder(),
        });
    }
    Ok(members)
}

/// `None` for a folder and for litter. Bytes of an old code page become `%B0` and the like.
fn file_name(stated: &[u8]) -> Result<Option<String>> {
    let mut name = String::new();
    for chunk in escape_second_bytes(stated).utf8_chunks() {
        name += &chunk.valid().replace('\\', "/");
        name.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    if name.ends_with('/') {
        return Ok(None);
    }
    let parts: Vec<_> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
    let is_plain =
        |part: &&str| matches!(Path::new(part).components().next(), Some(Component::Normal(_)));
    if name.starts_with('/') || !parts.iter().all(is_plain) {
        let cause = format!("its entry `{}` leads out of the folder", text::clip(&name, 100));
        return Err(fixable(cause, "pack it again from inside the folder of cases"));
    }
    let is_wanted = !parts.is_empty() && !parts.iter().any(|part| layout::is_litter(part.as_ref()));
    Ok(is_wanted.then(|| parts.join("/")))
}

/// In Shift-JIS, GBK and Big5, a character's second byte can be that of a backslash.
fn escape_second_bytes(name: &[u8]) -> Vec<u8> {
    if str::from_utf8(name).is_ok() {
        return name.to_vec();
    }
    let mut escaped = Vec::new();
    let mut is_second = false;
    for &byte in name {
        if is_second && byte == b'\\' {
            escaped.extend(b"%5C");
        } else {
            escaped.push(byte);
        }
        is_second = !is_second && !byte.is_ascii();
    }
    escaped
}

impl Member {
    /// Never writes more than the stated size.
    fn extract(
        &self,
        archive: &ZipArchive<FileReader>,
        folder: &Path,
        buffer: &mut [u8],
        cancel: &Cancel,
    ) -> Result<()> {
        let packed = archive.get_entry(self.place).map_err(damaged)?.reader();
        let mut content: Box<dyn Read> =
            if self.is_deflated { Box::new(DeflateDecoder::new(packed)) } else { Box::new(packed) };
        let mut file = create(&folder.join(&self.name))?;
        let mut checksum = Crc::new();
        let mut left = self.size;
        loop {
            cancel.check()?;
            let count = content.read(buffer).map_err(damaged)?;
            if count == 0 {
                break;
            }
            left = left.checked_sub(count as u64).ok_or_else(|| damaged("larger than stated"))?;
            checksum.update(&buffer[..count]);
            file.write_all(&buffer[..count]).context("cannot write to the temporary folder")?;
        }
        if left > 0 || checksum.sum() != self.checksum {
            return Err(damaged("its content is not as stated"));
        }
        Ok(())
    }
}

fn create(path: &Path) -> Result<File> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| File::create_new(path)).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => fixable("two entries have this name", UNPACK_IT),
        _ => anyhow!(error).context("cannot write to the temporary folder"),
    })
}

fn damaged(reason: impl std::fmt::Display) -> anyhow::Error {
    fixable(format!("it is damaged: {reason}"), "download or pack it again")
}

#[cfg(test)]
mod tests {
    use super::file_name;

    #[test]
    fn a_backslash_inside_a_character_separates_nothing() {
        let name = |stated: &[u8]| file_name(stated).unwrap().unwrap();
        // ソ.in, and あ\1.in.
        assert_eq!(name(b"\x83\\.in"), "%83%5C.in");
        assert_eq!(name(b"\x82\xA0\\1.in"), "%82%A0/1.in");
        assert_eq!(name("あ\\1.in".as_bytes()), "あ/1.in");
    }
}
