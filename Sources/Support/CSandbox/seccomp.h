// Takes away what Landlock leaves: sockets, other processes, the modes and dates of files, and
// root's privileges. Each function binds only the calling thread, and what it starts.
#pragma once
#ifdef __linux__
#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__)
#define KD_ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define KD_ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#define KD_ARCHITECTURE 0
#endif

// Every call after Landlock's is taken to be missing, so one that is yet to come opens no way out.
enum { KD_LAST_KNOWN_CALL = 446 };

#define KD_LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define KD_IF(value, skipped_if_not) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, skipped_if_not)
#define KD_UNLESS(value, skipped_if) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, skipped_if, 0)
#define KD_ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define KD_FAIL(code) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (code))
#define KD_REFUSE(call, code) KD_IF(SYS_##call, 1), KD_FAIL(code)
#define KD_MASKED(index, mask) KD_LOAD(args[index]), BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask)
// Before Linux 6.2, Landlock lets a file that is opened for reading be emptied.
#define KD_REFUSE_EMPTYING(call, index)                                                 \
  KD_IF(SYS_##call, 5), KD_MASKED(index, O_ACCMODE | O_TRUNC), KD_IF(O_TRUNC, 1), \
      KD_FAIL(EACCES), KD_ALLOW

static inline bool kd_has_seccomp(void) {
  // A kernel that takes filters gets as far as reading this one.
  return KD_ARCHITECTURE && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL) < 0 && errno == EFAULT;
}

// Root keeps only its right to files that other users own, as a checkout in a container often is.
static inline int kd_drop_privileges(void) {
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct held[2], kept[2] = {{0}};
  if (syscall(SYS_capget, &header, held) != 0) return -1;
  kept[0].effective = kept[0].permitted = held[0].permitted & 1U << CAP_DAC_OVERRIDE;
  if (syscall(SYS_capset, &header, kept) != 0) return -1;
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
}

static inline int kd_filter_calls(void) {
  struct sock_filter steps[] = {
      KD_LOAD(arch), KD_UNLESS(KD_ARCHITECTURE, 1), KD_FAIL(ENOSYS),
      KD_LOAD(nr), BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, KD_LAST_KNOWN_CALL, 0, 1), KD_FAIL(ENOSYS),
      // The filter cannot see what these are asked to do.
      KD_REFUSE(io_uring_setup, ENOSYS), KD_REFUSE(openat2, ENOSYS),

      KD_REFUSE(socket, ENETDOWN), KD_REFUSE(connect, ENETDOWN), KD_REFUSE(bind, ENETDOWN),
      // One of a pair of datagram sockets can still send to any other.
      KD_IF(SYS_socketpair, 5), KD_MASKED(1, 0xF), KD_UNLESS(SOCK_STREAM, 1), KD_FAIL(EPERM),
      KD_ALLOW,

      KD_REFUSE(ptrace, EPERM), KD_REFUSE(process_vm_readv, EPERM),
      KD_REFUSE(process_vm_writev, EPERM), KD_REFUSE(pidfd_getfd, EPERM),
      KD_REFUSE(unshare, EPERM), KD_REFUSE(setns, EPERM), KD_REFUSE(bpf, EPERM),
      KD_REFUSE(perf_event_open, EPERM),
      KD_REFUSE(add_key, EPERM), KD_REFUSE(request_key, EPERM), KD_REFUSE(keyctl, EPERM),
      KD_REFUSE(shmget, EPERM), KD_REFUSE(shmat, EPERM), KD_REFUSE(shmctl, EPERM),
      KD_REFUSE(semget, EPERM), KD_REFUSE(semop, EPERM), KD_REFUSE(semtimedop, EPERM),
      KD_REFUSE(semctl, EPERM), KD_REFUSE(msgget, EPERM), KD_REFUSE(msgsnd, EPERM),
      KD_REFUSE(msgrcv, EPERM), KD_REFUSE(msgctl, EPERM),
      KD_REFUSE(mq_open, EPERM), KD_REFUSE(mq_unlink, EPERM),

      // Landlock does not judge these. A mode or a date can still be set on an open file.
      KD_REFUSE(fchmodat, EPERM), KD_REFUSE(fchownat, EPERM), KD_REFUSE(truncate, EPERM),
      KD_REFUSE(setxattr, ENOTSUP), KD_REFUSE(lsetxattr, ENOTSUP), KD_REFUSE(fsetxattr, ENOTSUP),
      KD_REFUSE(removexattr, ENOTSUP), KD_REFUSE(lremovexattr, ENOTSUP),
      KD_REFUSE(fremovexattr, ENOTSUP),
      // With no path it is futimens. A pointer is read in two halves.
      KD_IF(SYS_utimensat, 6), KD_LOAD(args[1]), KD_IF(0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[1]) + 4), KD_IF(0, 1),
      KD_ALLOW, KD_FAIL(EPERM),
      KD_REFUSE_EMPTYING(openat, 2),
#ifdef __x86_64__
      KD_REFUSE(chmod, EPERM), KD_REFUSE(chown, EPERM), KD_REFUSE(lchown, EPERM),
      KD_REFUSE(utime, EPERM), KD_REFUSE(utimes, EPERM), KD_REFUSE(futimesat, EPERM),
      KD_REFUSE_EMPTYING(open, 1),
#endif
      KD_ALLOW,
  };
  struct sock_fprog program = {sizeof steps / sizeof *steps, steps};
  // Some kernels would otherwise slow the process down, to guard it against its own code.
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
}
#endif
