#!/usr/bin/env bash
# Sourced: a throwaway Debian system in a folder.

# make_root SUITE FOLDER, from the mirror that this machine uses.
make_root() {
    local mirror
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Identifier: Packages' 'Label: Debian' | sed -n 1p)
    debootstrap --variant=minbase "$1" "$2" "$mirror" >"$2.log" 2>&1 || { tail "$2.log"; return 1; }
    cp /etc/resolv.conf /etc/hosts "$2/etc/"
    apt-config dump | { grep -i '^Acquire::.*proxy' || true; } >"$2/etc/apt/apt.conf.d/90proxy"
}

# in_root FOLDER COMMAND..., with /proc mounted for that command alone.
in_root() {
    local root=$1
    shift
    # shellcheck disable=SC2016
    unshare --mount sh -c 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"' "$root" \
        env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin HOME=/root LANG=C.UTF-8 CI=true DEBIAN_FRONTEND=noninteractive "$@"
}
