//! Cases in a zip.

use crate::fixture::{Folder, Ran, SUM};
use flate2::{Compression, Crc, write::DeflateEncoder};
use std::io::Write;

const STORED: u16 = 0;
const DEFLATED: u16 = 8;
const BZIP2: u16 = 12;
const ENCRYPTED: u16 = 1;
const FILE: u32 = 0o100_644;
const LINK: u32 = 0o120_777;

/// What a zip states, which a test may make untrue.
#[derive(Clone)]
pub(crate) struct Entry {
    name: Vec<u8>,
    packed: Vec<u8>,
    method: u16,
    flags: u16,
    checksum: u32,
    size: u32,
    mode: u32,
}

pub(crate) fn stored(name: impl AsRef<[u8]>, text: &str) -> Entry {
    let mut checksum = Crc::new();
    checksum.update(text.as_bytes());
    Entry {
        name: name.as_ref().into(),
        packed: text.into(),
        method: STORED,
        flags: 0,
        checksum: checksum.sum(),
        size: text.len() as u32,
        mode: FILE,
    }
}

fn deflated(name: &str, text: &str) -> Entry {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    Entry { packed: encoder.finish().unwrap(), method: DEFLATED, ..stored(name, text) }
}

/// Laid out by the format's specification, and not by the crate that reads it.
pub(crate) fn zip(entries: &[Entry]) -> Vec<u8> {
    const VERSION: [u8; 2] = [20, 0];
    const MADE_ON_UNIX: [u8; 2] = [20, 3];
    let short = |number: usize| (number as u16).to_le_bytes();
    let long = |number: usize| (number as u32).to_le_bytes();
    let mut files = Vec::new();
    let mut directory = Vec::new();
    for entry in entries {
        let Entry { name, packed, .. } = entry;
        let (time, no_extra) = ([0; 4], [0; 2]);
        let header = [
            &VERSION[..],
            &entry.flags.to_le_bytes(),
            &entry.method.to_le_bytes(),
            &time,
            &entry.checksum.to_le_bytes(),
            &long(packed.len()),
            &entry.size.to_le_bytes(),
            &short(name.len()),
            &no_extra,
        ]
        .concat();
        let (mode, offset) = ((entry.mode << 16).to_le_bytes(), long(files.len()));
        let record = [&b"PK\x01\x02"[..], &MADE_ON_UNIX, &header, &[0; 6], &mode, &offset, name];
        record.iter().for_each(|field| directory.extend_from_slice(field));
        files.extend_from_slice(&[&b"PK\x03\x04"[..], &header, name, packed].concat());
    }
    let count = short(entries.len());
    let (length, offset) = (long(directory.len()), long(files.len()));
    let end = [&b"PK\x05\x06"[..], &[0; 4], &count, &count, &length, &offset, &[0; 2]].concat();
    [files, directory, end].concat()
}

fn echo(folder: &Folder) -> Ran {
    folder.run("judge --tests cases.zip --command 'actor echo' --format json")
}

#[test]
fn a_zip_is_judged_like_its_folder_and_leaves_nothing() {
    let folder = Folder::new();
    let long = "1 2 3\n".repeat(30_000);
    let entries = [
        stored("data/", ""),
        deflated("data/1.in", &long),
        stored("./data/1.ans", &long),
        stored(r"windows\2.in", "a"),
        deflated(r"windows\2.out", "b"),
        stored(b"\xBF\xB9.in", ""),
        stored(b"\xBF\xB9.out", ""),
        // In Shift-JIS, the second byte of ソ is that of a backslash.
        stored(b"\x83\\.in", ""),
        stored(b"\x83\\.out", ""),
        stored("__MACOSX/data/._1.in", "junk"),
        stored("alone.out", ""),
        Entry { mode: LINK, ..stored("link.in", "data/1.in") },
    ];
    folder.write("cases.zip", zip(&entries));
    let warnings = ["cases.zip/alone.out has no input", "cases.zip/link.in is a broken link or no"];
    let ran = echo(&folder).gives(1, &warnings);
    assert_eq!(ran.column("case"), "%83%5C %BF%B9 data/1 windows/2");
    assert_eq!(ran.column("verdict"), "AC AC AC WA");
    assert!(!folder.list(".tmp").iter().any(|name| name.starts_with("cases-")));
}

#[test]
fn a_bad_zip_is_refused_with_its_fault() {
    let check = |bytes: Vec<u8>, fault: &str| {
        let folder = Folder::new();
        folder.write("cases.zip", bytes);
        echo(&folder).gives(2, &["cases.zip", fault, "help"]);
        assert_eq!(folder.list(""), [".tmp", "cases.zip"]);
        assert_eq!(folder.list(".tmp"), [""; 0]);
    };
    let good = || deflated("1.in", &"x".repeat(100));
    check("1 2\n".into(), "not a zip");
    check(zip(&[good()])[..50].into(), "cut short");
    check(zip(&[stored("readme.md", "")]), "there are no cases in");
    for name in ["../1.in", "a/../../../1.in", r"..\1.in", "/1.in"] {
        check(zip(&[good(), stored(name, "x")]), "leads out of the folder");
    }
    check(zip(&[good(), good()]), "two entries have this name");
    check(zip(&[Entry { size: 99, ..good() }]), "larger than stated");
    check(zip(&[Entry { size: 101, ..good() }]), "damaged");
    check(zip(&[Entry { checksum: 1, ..good() }]), "damaged");
    check(zip(&[Entry { flags: ENCRYPTED, ..good() }]), "password");
    check(zip(&[Entry { method: BZIP2, ..good() }]), "not supported");
    check(zip(&vec![Entry { size: (2 << 30) + 1, ..good() }; 2]), "more than 4 GiB");
    check(zip(&vec![stored("a/", ""); 100_001]), "more than 100000 entries");
}

#[test]
fn stress_saves_nothing_into_a_zip() {
    let folder = Folder::new();
    let bytes = zip(&[stored("1.in", "")]);
    folder.write("cases.zip", &bytes);
    let programs = "--command 'actor say=1' --reference 'actor say=2' --generator 'echo'";
    let ran = folder.run(&format!("stress --tests cases.zip --max-size 1 {programs}"));
    assert!(!ran.gives(1, &["with --tests DIR, the case is saved"]).stdout.contains("saved:"));
    assert_eq!(std::fs::read(folder.path("cases.zip")).unwrap(), bytes);
}

#[test]
fn a_zip_is_added_whole_or_not_at_all() {
    let folder = Folder::workspace();
    folder.problem("sum", "", SUM);
    let (input, answer) = (deflated("secret/1.in", "4 5\n"), deflated("secret/1.ans", "9\n"));
    folder.write("cases.zip", zip(&[input.clone(), Entry { checksum: 1, ..answer.clone() }]));
    folder.run("add sum cases cases.zip").gives(2, &["secret/1.ans: it is damaged"]);
    assert_eq!(folder.list("testdata/sum"), ["small.in", "small.out"]);
    folder.write("cases.zip", zip(&[input, answer]));
    folder.run("add sum cases cases.zip").gives(0, &["added 1 case"]);
    assert_eq!(folder.read("testdata/sum/secret/1.in"), "4 5\n");
    assert_eq!(folder.read("testdata/sum/secret/1.out"), "9\n");
}

#[test]
fn the_zips_inside_a_zip_are_named() {
    let folder = Folder::new();
    folder.write("cases.zip", zip(&[stored("a.zip", ""), stored("day 2/b.zip", "")]));
    echo(&folder).gives(2, &["cases.zip/a.zip is a zip inside a zip", "day 2/b.zip"]);
}
