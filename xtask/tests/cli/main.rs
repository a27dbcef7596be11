//! The tool as a user runs it, in throwaway folders and workspaces. No real problem is involved.

#![cfg(unix)]

mod accepting;
mod adding;
mod archiving;
mod bench;
mod blaming;
mod building;
mod bundling;
mod commands;
mod comparing;
mod completing;
mod copying;
mod creating;
mod depending;
mod destinations;
mod drafting;
mod editors;
mod finding;
mod fixture;
mod freshness;
mod hacking;
mod importing;
mod integrity;
mod interrupted_writes;
mod jury;
mod jury_customs;
mod jury_deaths;
mod languages;
#[path = "../fixtures/large_library.rs"]
mod large_library;
mod layouts;
mod libraries;
mod limits;
mod linking;
mod list;
mod listening;
#[cfg(target_os = "linux")]
mod machine;
mod naming;
mod needs;
#[cfg(target_os = "linux")]
mod passes;
mod privacy;
mod probing;
mod pruning;
mod released;
mod reporting;
mod run;
mod set;
mod settings;
mod shaping;
mod sites;
mod snapshots;
mod standalone;
mod stress_claims;
mod stressing;
mod submitting;
mod sweeping;
mod templating;
mod terminals;
mod verbose;
mod verifying;
mod watching;
mod zips;
