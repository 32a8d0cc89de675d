// The files are as cgroups(7), proc(5) and the kernel's guide to CFS bandwidth control give them.

#include "support/cpu_quota.hpp"

#include <doctest/doctest.h>

#include "support/files.hpp"

namespace {

struct Host : test::Folder {
  void mount(const std::string& lines) {
    write("proc/self/mountinfo", "21 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n" + lines);
  }
  void limit_v1(const std::string& folder, const std::string& quota) {
    write(folder + "/cpu.cfs_quota_us", quota + "\n");
    write(folder + "/cpu.cfs_period_us", "50000\n");
  }
  /// 0 for no limit.
  [[nodiscard]] int cpus() const { return scanlight::cpu_quota(path()).value_or(0); }
};

constexpr const char* v2_mount = "30 21 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n";

}  // namespace

TEST_CASE_FIXTURE(Host, "a version 2 quota is a number of CPUs, rounded up") {
  CHECK(cpus() == 0);
  mount(v2_mount);
  write("proc/self/cgroup", "0::/\n");
  CHECK(cpus() == 0);
  for (const auto& [text, expected] : {std::pair{"200000 100000\n", 2},
                                       {"150000 100000\n", 2},
                                       {"1000 100000\n", 1},
                                       {"max 100000\n", 0},
                                       {"200000 0\n", 0},
                                       {"9000000000000000 1000\n", 0},
                                       {"", 0}}) {
    write("sys/fs/cgroup/cpu.max", text);
    CHECK(cpus() == expected);
  }
}

TEST_CASE_FIXTURE(Host, "a nested group is held to the least quota above it, and to no other") {
  mount(v2_mount);
  write("proc/self/cgroup", "0::/pods/pod:1/game\n");
  write("sys/fs/cgroup/other/cpu.max", "100000 100000\n");
  write("sys/fs/cgroup/pods/cpu.max", "800000 100000\n");
  write("sys/fs/cgroup/pods/pod:1/cpu.max", "300000 100000\n");
  write("sys/fs/cgroup/pods/pod:1/game/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/pods/pod:1/game/child/cpu.max", "100000 100000\n");
  CHECK(cpus() == 3);
  write("sys/fs/cgroup/pods/pod:1/game/cpu.max", "200000 100000\n");
  CHECK(cpus() == 2);
}

TEST_CASE_FIXTURE(Host, "a version 1 container sees its own group as the top of the cpu tree") {
  mount(
      "31 21 0:27 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
      "32 21 0:28 /docker/a /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
      "33 21 0:29 /docker/a /sys/fs/cgroup/cpu,cpuacct ro master:9 - cgroup cgroup "
      "rw,cpu,cpuacct\n");
  write("proc/self/cgroup", "5:cpuset:/docker/a\n4:cpu,cpuacct:/docker/a/job\n0::/docker/a\n");
  limit_v1("sys/fs/cgroup/cpuset", "50000");
  limit_v1("sys/fs/cgroup/cpu,cpuacct", "-1");
  CHECK(cpus() == 0);
  limit_v1("sys/fs/cgroup/cpu,cpuacct", "200000");
  CHECK(cpus() == 4);
  limit_v1("sys/fs/cgroup/cpu,cpuacct/job", "100000");
  CHECK(cpus() == 2);

  write("proc/self/cgroup", "4:cpu,cpuacct:/docker/b\n");
  CHECK(cpus() == 0);
}

TEST_CASE_FIXTURE(Host, "the groups are found wherever they are mounted") {
  mount("30 21 0:26 /my\\040box /mnt/control\\040groups rw - cgroup2 none rw\n");
  write("proc/self/cgroup", "0::/my box\n");
  write("mnt/control groups/cpu.max", "500000 100000\n");
  CHECK(cpus() == 5);
}
