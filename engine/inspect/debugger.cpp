#include "inspect/debugger.hpp"

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#include <unistd.h>
#else
#include <fstream>
#include <string>
#endif

namespace scanlight {

bool debugger_is_attached() {
#if defined(_WIN32)
  return IsDebuggerPresent() != 0;
#elif defined(__APPLE__)
  int question[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, getpid()};
  kinfo_proc answer{};
  size_t size = sizeof answer;
  return sysctl(question, 4, &answer, &size, nullptr, 0) == 0 &&
         (answer.kp_proc.p_flag & P_TRACED) != 0;
#else
  std::ifstream status{"/proc/self/status"};
  for (std::string word; status >> word;) {
    if (word == "TracerPid:") return status >> word && word != "0";
  }
  return false;
#endif
}

}  // namespace scanlight
