// A ChildProcess on Windows, which has no `fork`. The program starts itself again with a special
// command line. That copy never gets to `main`: it reads a request from its standard input, and
// answers on its standard output.

#include <windows.h>
// The others need that one first.
#include <fcntl.h>
#include <io.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "io/containment/child_job.hpp"

namespace scanlight {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

constexpr std::wstring_view child_command_line = L"scanlight-contained-reader";

/// Comes before the request.
struct Header {
  std::intptr_t job_offset;  ///< From the start of the program, which may be loaded elsewhere.
  std::size_t request_size;
};

std::intptr_t program_start() { return reinterpret_cast<std::intptr_t>(GetModuleHandleW(nullptr)); }

/// The file takes the handle over.
File open_handle(HANDLE handle, const char* mode) {
  return {_fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY), mode),
          std::fclose};
}

BOOL end_as_crashed() {
  return TerminateProcess(GetCurrentProcess(), static_cast<UINT>(Failure::crashed));
}

/// Otherwise Windows would ask the user what to do about the crash, and the parent would wait.
void crash_quietly() {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  // This is called before the stack is searched for a handler, for which there may be no room left.
  AddVectoredExceptionHandler(1, [](EXCEPTION_POINTERS* fault) -> LONG {
    const DWORD code = fault->ExceptionRecord->ExceptionCode;
    if (code == EXCEPTION_ACCESS_VIOLATION || code == EXCEPTION_STACK_OVERFLOW) end_as_crashed();
    return EXCEPTION_CONTINUE_SEARCH;
  });
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { return end_as_crashed(); });
  ULONG room_for_the_handler = 1 << 16;
  SetThreadStackGuarantee(&room_for_the_handler);
  std::signal(SIGABRT, [](int) { end_as_crashed(); });
}

[[noreturn]] void be_the_child() noexcept {
  crash_quietly();
  // The answers get a descriptor of their own, so that nothing that a reader prints joins them.
  const File answers{_fdopen(_dup(_fileno(stdout)), "wb"), std::fclose};
  _setmode(_fileno(answers.get()), _O_BINARY);
  _setmode(_fileno(stdin), _O_BINARY);
  std::freopen("NUL", "w", stdout);

  Header header{};
  if (std::fread(&header, sizeof header, 1, stdin) != 1) std::_Exit(1);
  std::string request(header.request_size, '\0');
  if (std::fread(request.data(), 1, request.size(), stdin) != request.size()) std::_Exit(1);

  std::thread{[] {
    for (;; count_a_second()) Sleep(1000);
  }}.detach();
  HANDLE limits = CreateJobObjectW(nullptr, nullptr);
  AssignProcessToJobObject(limits, GetCurrentProcess());
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto job = reinterpret_cast<ChildProcess::Job>(program_start() + header.job_offset);
  run_job(job, request, answers.get(), [&](std::uint64_t bytes) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limit{};
    limit.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limit.ProcessMemoryLimit = request.size() + bytes;
    SetInformationJobObject(limits, JobObjectExtendedLimitInformation, &limit, sizeof limit);
  });
}

// MinGW sets up the globals of the last library on the linker's command line first. So this runs
// after Assimp's are ready, and before the program's own, such as a Window, are made.
// Scanlight's own might come before it or after, so it has no others that need a constructor.
[[maybe_unused]] const bool checked_at_start = [] {
  if (GetCommandLineW() == child_command_line) be_the_child();
  return true;
}();

/// Only the program itself can be started again: a DLL's host would not stop before `main`.
bool is_in_the_program(ChildProcess::Job job) {
  MEMORY_BASIC_INFORMATION memory{};
  VirtualQuery(reinterpret_cast<const void*>(job), &memory, sizeof memory);
  return memory.AllocationBase == GetModuleHandleW(nullptr);
}

/// Returns the new process, or null. It inherits these two handles and no others, so it can't hold
/// open a file or a pipe that another thread is using.
HANDLE start_again(HANDLE input, HANDLE output) {
  std::array inherited{input, output};
  for (HANDLE handle : inherited)
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  STARTUPINFOEXW start{};
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            static_cast<void*>(inherited.data()), sizeof inherited, nullptr,
                            nullptr);
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
  start.StartupInfo.hStdInput = input;
  start.StartupInfo.hStdOutput = output;

  std::wstring program(32768, L'\0'), command_line{child_command_line};
  GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size()));
  PROCESS_INFORMATION process{};
  if (CreateProcessW(program.c_str(), command_line.data(), nullptr, nullptr, TRUE,
                     EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS, nullptr, nullptr,
                     &start.StartupInfo, &process) != 0)
    CloseHandle(process.hThread);
  DeleteProcThreadAttributeList(start.lpAttributeList);
  return process.hProcess;
}

struct Pipe {
  Pipe() {
    HANDLE read_end = nullptr, write_end = nullptr;
    // A larger pipe passes an image in fewer turns.
    if (CreatePipe(&read_end, &write_end, nullptr, 1 << 20) == 0)
      throw ReaderFailed{Failure::not_started};
    reading.reset(read_end);
    writing.reset(write_end);
  }
  Handle reading{nullptr, CloseHandle}, writing{nullptr, CloseHandle};
};

}  // namespace

bool ChildProcess::can_start() { return true; }

ChildProcess::ChildProcess(Job job, std::string_view request) {
  if (!is_in_the_program(job)) throw ReaderFailed{Failure::not_started};
  Pipe requests, answers;
  const File asking = open_handle(requests.writing.release(), "wb");
  pipe_ = open_handle(answers.reading.release(), "rb");
  if (asking && pipe_)
    id_ =
        reinterpret_cast<std::intptr_t>(start_again(requests.reading.get(), answers.writing.get()));
  if (id_ == 0) throw ReaderFailed{Failure::not_started};

  // If the child dies now, these writes fail, and `receive` finds out why.
  requests.reading.reset();
  const Header header{reinterpret_cast<std::intptr_t>(job) - program_start(), request.size()};
  std::fwrite(&header, sizeof header, 1, asking.get());
  std::fwrite(request.data(), 1, request.size(), asking.get());
}

Failure ChildProcess::finish() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const Handle process{reinterpret_cast<HANDLE>(std::exchange(id_, 0)), CloseHandle};
  if (!process) return Failure::crashed;
  // A child's pipe can close a moment before it has its exit status.
  if (std::feof(pipe_.get()) != 0) WaitForSingleObject(process.get(), 1000);
  TerminateProcess(process.get(), static_cast<UINT>(Failure::killed));
  WaitForSingleObject(process.get(), INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(process.get(), &status);
  return static_cast<Failure>(status);
}

}  // namespace scanlight
