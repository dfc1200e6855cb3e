"""A one-node Slurm and an sshd, for the namespaces that tools/check-clusters makes."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

# This is on a file system that only these namespaces have, so it goes with them.
SCRATCH = Path("/run/cluster")
DEADLINE = 240

FILES = {
    "passwd": f"root:*:0:0::{SCRATCH}/home:/bin/bash\nsshd:*:100:65534::/run/sshd:/usr/sbin/nologin\n",
    "hosts": "127.0.0.1 localhost\n127.0.0.2 node alpha beta\n",
    "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
    # Nothing here uses cgroups, but the plugin for version 2 would ask systemd for one as it loads.
    "cgroup.conf": "CgroupPlugin=cgroup/v1\n",
    "slurm.conf": f"""
ClusterName=test
SlurmctldHost=node
SlurmUser=root
AuthInfo=socket={SCRATCH}/munge.socket
StateSaveLocation={SCRATCH}/state
SlurmdSpoolDir={SCRATCH}/spool
SlurmctldPidFile={SCRATCH}/slurmctld.pid
SlurmdPidFile={SCRATCH}/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
MessageTimeout=100
BatchStartTimeout={DEADLINE}
MinJobAge=0
ReturnToService=2
SlurmdParameters=config_overrides
NodeName=node CPUs=32 RealMemory=4096
PartitionName=all Nodes=node Default=YES State=UP
""",
    "sshd_config": f"""
ListenAddress 127.0.0.2
HostKey {SCRATCH}/host_key
AuthorizedKeysFile {SCRATCH}/user_key.pub
AuthenticationMethods publickey
PidFile none
UsePAM no
LoginGraceTime 0
""",
    "home/.ssh/config": f"IdentityFile {SCRATCH}/user_key\nBatchMode yes\nStrictHostKeyChecking yes\n",
}

running = {}


def run(*words):
    return subprocess.run(list(map(str, words)), check=True, stdout=subprocess.PIPE, text=True, timeout=DEADLINE).stdout


def logs():
    return "".join(f"\n--- {name}\n{(SCRATCH / f'{name}.log').read_text()[-3000:]}" for name in running)


def wait_until(condition, what):
    deadline = time.monotonic() + DEADLINE
    while not condition():
        ended = [name for name, process in running.items() if process.poll() is not None]
        if ended or time.monotonic() > deadline:
            raise RuntimeError(f"{', '.join(ended) or 'The time'} ended before {what}{logs()}")
        time.sleep(0.1)


def launch(*words):
    name = Path(words[0]).name
    with open(SCRATCH / f"{name}.log", "w") as log:
        running[name] = subprocess.Popen(list(map(str, words)), stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd=SCRATCH)


def listens(address, family=socket.AF_INET):
    with socket.socket(family) as probe:
        return probe.connect_ex(address) == 0


def isolate():
    if os.getppid() != 1 or run("ip", "-brief", "address", "show", "up"):
        sys.exit("These tests change mounts and the network, so they need namespaces; run tools/check-clusters.")
    run("mount", "-t", "tmpfs", "-o", "mode=755", "scratch", "/run")
    for folder in ("home/.ssh", "state", "spool", "tmp", "../sshd"):
        (SCRATCH / folder).mkdir(parents=True)
    for name, content in FILES.items():
        (SCRATCH / name).write_text(content)
    # With an account of the tests' own, a login reads nothing from root's real home.
    for name in ("passwd", "hosts", "nsswitch.conf"):
        run("mount", "--bind", SCRATCH / name, f"/etc/{name}")
    socket.sethostname("node")
    run("ip", "link", "set", "lo", "up")
    # Slurm resolves names with AI_ADDRCONFIG, which finds nothing while 127.0.0.1 is the only address.
    run("ip", "address", "add", "127.0.0.2/8", "dev", "lo")
    os.environ.update(HOME=f"{SCRATCH}/home", TMPDIR=f"{SCRATCH}/tmp", SLURM_CONF=f"{SCRATCH}/slurm.conf")


def start():
    """Nothing stops the daemons, as they end with the PID namespace."""
    os.umask(0o022)
    isolate()
    for key in ("host_key", "user_key"):
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", SCRATCH / key)
    (SCRATCH / "home/.ssh/known_hosts").write_text("alpha,beta " + (SCRATCH / "host_key.pub").read_text())
    launch("/usr/sbin/sshd", "-D", "-e", "-f", SCRATCH / "sshd_config")

    run("mungekey", "--create", f"--keyfile={SCRATCH}/munge.key")
    launch("munged", "--foreground", *(f"--{name}-file={SCRATCH}/munge.{name}" for name in ("key", "pid", "seed")),
           f"--socket={SCRATCH}/munge.socket")
    wait_until(lambda: listens(f"{SCRATCH}/munge.socket", socket.AF_UNIX), "munged listened")
    launch("slurmctld", "-D")
    wait_until(lambda: listens(("node", 6817)), "slurmctld listened")
    launch("slurmd", "-D")
    wait_until(lambda: run("sinfo", "--noheader", "--format=%T").strip() == "idle", "the node was idle")
    wait_until(lambda: listens(("alpha", 22)), "sshd listened")
