//! Safe wrappers around the Windows calls that the standard library lacks.

use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::time::Duration;
use windows_sys::Win32::Foundation::{FALSE, HANDLE, INVALID_HANDLE_VALUE, NTSTATUS, TRUE};
use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;
use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Diagnostics::Debug as errors;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::{JobObjects as jobs, Threading as threads};
use windows_sys::core::BOOL;
use xtask_base::units::Bytes;

/// The most processes of one job that are measured at once. All are ended, however many.
const MOST_MEMBERS: usize = 512;
const NANOSECONDS_PER_TICK: u64 = 100;

/// Closing it ends every process in it.
pub(crate) struct JobObject(OwnedHandle);

impl JobObject {
    pub(crate) fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the handle is new. No child inherits it.
        let job = Self(unsafe { own(jobs::CreateJobObjectW(null(), null())) }?);
        let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let class = jobs::JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        // SAFETY: the structure is the one for this class, and the size is its own.
        succeeded(unsafe {
            jobs::SetInformationJobObject(job.raw(), class, (&raw const limits).cast(), size)
        })?;
        Ok(job)
    }

    pub(crate) fn assign(&self, process: BorrowedHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        succeeded(unsafe { jobs::AssignProcessToJobObject(self.raw(), process.as_raw_handle()) })
    }

    /// It returns before the processes have gone.
    pub(crate) fn terminate(&self) {
        const EXIT_CODE: u32 = 1;
        // SAFETY: the handle is open.
        unsafe { jobs::TerminateJobObject(self.raw(), EXIT_CODE) };
    }

    /// Of all its processes, ended ones included.
    pub(crate) fn cpu_time(&self) -> Option<Duration> {
        let mut account = jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the structure is the one for this class.
        unsafe { self.query(jobs::JobObjectBasicAccountingInformation, &mut account) }.ok()?;
        let ticks = u64::try_from(account.TotalUserTime + account.TotalKernelTime).ok()?;
        // A short run can take no ticks, but none runs without a page fault. Wine counts neither.
        let is_kept = ticks > 0 || account.TotalPageFaultCount > 0;
        is_kept.then(|| Duration::from_nanos(ticks * NANOSECONDS_PER_TICK))
    }

    pub(crate) fn process_ids(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_MEMBERS],
        }
        let mut list = List { assigned: 0, listed: 0, ids: [0; MOST_MEMBERS] };
        // SAFETY: the layout is the one for this class. If ids are left out, the rest still count.
        _ = unsafe { self.query(jobs::JobObjectBasicProcessIdList, &mut list) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    /// # Safety
    /// `T` must be the structure that the system fills in for this class.
    unsafe fn query<T>(&self, class: jobs::JOBOBJECTINFOCLASS, answer: &mut T) -> io::Result<()> {
        let size = size_of::<T>() as u32;
        let answer = std::ptr::from_mut(answer).cast();
        // SAFETY: the handle is open, and the size is the buffer's own.
        succeeded(unsafe {
            jobs::QueryInformationJobObject(self.raw(), class, answer, size, null_mut())
        })
    }

    fn raw(&self) -> HANDLE {
        self.0.as_raw_handle()
    }
}

/// Lets a process that was created suspended run. The standard library keeps its thread's handle
/// to itself, and the documented way to find that lists every thread on the machine.
pub(crate) fn resume(process: BorrowedHandle) -> io::Result<()> {
    #[link(name = "ntdll")]
    unsafe extern "system" {
        fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
    }
    // SAFETY: the handle is open.
    match unsafe { NtResumeProcess(process.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("cannot resume it: status {status:#X}"))),
    }
}

/// For measuring and awaiting it. `None` if it has gone already.
pub(crate) fn open_process(id: u32) -> Option<OwnedHandle> {
    let access = threads::PROCESS_QUERY_LIMITED_INFORMATION
        | threads::PROCESS_VM_READ
        | threads::PROCESS_SYNCHRONIZE;
    // SAFETY: it takes plain numbers, and the handle is new.
    unsafe { own(threads::OpenProcess(access, FALSE, id)) }.ok()
}

/// A process's resident memory.
pub(crate) struct WorkingSet {
    pub now: Bytes,
    pub peak: Bytes,
}

pub(crate) fn working_set(process: BorrowedHandle) -> Option<WorkingSet> {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the size is the structure's own.
    succeeded(unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) })
        .ok()?;
    let now = Bytes(counters.WorkingSetSize as u64);
    let peak = Bytes(counters.PeakWorkingSetSize as u64);
    // Wine gives zeros for a process that has ended.
    (peak > Bytes(0)).then_some(WorkingSet { now, peak })
}

/// Waits until one of the processes has ended, or the time is up.
pub(crate) fn await_any(processes: &[BorrowedHandle], timeout: Duration) {
    let handles: Vec<HANDLE> = processes.iter().map(AsRawHandle::as_raw_handle).collect();
    let count = handles.len() as u32;
    let milliseconds = timeout.as_millis() as u32;
    // SAFETY: the handles are open, and the count is the list's own.
    unsafe { threads::WaitForMultipleObjects(count, handles.as_ptr(), FALSE, milliseconds) };
}

/// Children inherit this, so a crash or a missing DLL ends them without waiting for a click.
pub(crate) fn suppress_error_dialogs() {
    let quiet = errors::SEM_FAILCRITICALERRORS
        | errors::SEM_NOGPFAULTERRORBOX
        | errors::SEM_NOOPENFILEERRORBOX;
    // SAFETY: it takes a plain number.
    unsafe { errors::SetErrorMode(quiet) };
}

/// What this user may still write on a folder's disk.
pub(crate) fn free_space(folder: &Path) -> Option<Bytes> {
    let name: Vec<u16> = folder.join("").as_os_str().encode_wide().chain([0]).collect();
    let mut free = 0;
    // SAFETY: the name ends with a zero, and the other two figures may be null.
    succeeded(unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, null_mut(), null_mut()) })
        .ok()?;
    Some(Bytes(free))
}

/// Until it is dropped, Ctrl-C does not reach the tool's own handler. Children still hear it.
pub(crate) struct DeafToCtrlC(());

impl DeafToCtrlC {
    pub(crate) fn new() -> Self {
        // SAFETY: the handler touches nothing. The one that was added last is asked first.
        unsafe { SetConsoleCtrlHandler(Some(swallow_ctrl_c), TRUE) };
        Self(())
    }
}

impl Drop for DeafToCtrlC {
    fn drop(&mut self) {
        // SAFETY: it removes the handler that `new` added.
        unsafe { SetConsoleCtrlHandler(Some(swallow_ctrl_c), FALSE) };
    }
}

extern "system" fn swallow_ctrl_c(event: u32) -> BOOL {
    BOOL::from(event == CTRL_C_EVENT)
}

/// # Safety
/// The handle must be what a call has just returned, and nothing else may close it.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is open, and the caller has given it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn succeeded(result: BOOL) -> io::Result<()> {
    if result == FALSE { Err(io::Error::last_os_error()) } else { Ok(()) }
}
