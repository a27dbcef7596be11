//! Running a program on the user's terminal.

use super::{caps, sys};
use crate::model::Usage;
use crate::process::{Program, Run};
use anyhow::Result;
use rustix::process::{Pid, Resource};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};
use xtask_base::cancel::Cancel;
use xtask_base::units::Bytes;

/// How long it waits between two looks at the program.
const NAP: Duration = Duration::from_millis(2);

pub(crate) fn attend(program: &Program, mut command: Command, memory_limit: Bytes) -> Result<Run> {
    let stack = caps::stack_for(memory_limit);
    // SAFETY: the hook makes two system calls, and neither allocates nor locks.
    unsafe {
        command.pre_exec(move || {
            sys::set_limit(Resource::Stack, Some(stack.0));
            Ok(())
        })
    };
    let _ctrl_c_is_the_programs = sys::Deaf::to(libc::SIGINT);
    let started = Instant::now();
    let pid = Pid::from_child(&command.spawn().map_err(|error| program.start_failure(error))?);
    loop {
        if let Some((exit, usage)) = sys::try_wait(pid)? {
            let run = Run::ended(exit, Usage { wall: started.elapsed(), ..usage });
            return Ok(Run { stack_cap: caps::stack_cap(memory_limit), ..run });
        }
        if let Err(cancelled) = Cancel::default().check() {
            sys::kill(pid);
            sys::wait(pid)?;
            return Err(cancelled.into());
        }
        std::thread::sleep(NAP);
    }
}

#[cfg(test)]
mod tests {
    use crate::model::{Exit, Signal, Usage};
    use crate::process::{Program, attend};
    use xtask_base::units::Bytes;

    fn shell(script: &str, input: &str) -> (Exit, Usage) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, input).unwrap();
        let program = Program::new("sh").arg("-c").arg(script);
        attend(&program, Some(file.path()), None, Bytes::mib(32)).unwrap()
    }

    /// One test, since how a signal is handled is the whole process's affair.
    #[test]
    fn it_runs_here_with_the_judges_stack_and_has_ctrl_c_to_itself() {
        let (exit, usage) =
            shell("test $(ulimit -s) = 32768 -a -f Cargo.toml && read n && exit $n", "7\n");
        assert_eq!(exit, Exit::Code(7));
        assert!(usage.cpu.is_some() && usage.peak > Some(Bytes(0)));
        // Our own signal may go to any thread, which must have had it before the program ends.
        assert_eq!(
            shell("kill -INT $PPID; sleep 0.5; kill -INT $$", "").0,
            Exit::Killed(Signal::Interrupt)
        );
    }
}
