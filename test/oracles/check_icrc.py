# SPDX-License-Identifier: GPL-2.0-only
"""Have scapy recompute the ICRC and IP checksum of each RoCEv2 frame of a pcap file.

Prints the number of frames checked, and exits with status 1 at the first that differs.
"""
import sys

from scapy.contrib.roce import BTH
from scapy.layers.inet import IP
from scapy.layers.l2 import Ether
from scapy.utils import RawPcapReader


def main(path):
    checked = 0
    for number, (data, _) in enumerate(RawPcapReader(path), 1):
        frame = Ether(data)
        if BTH not in frame:
            continue
        end = len(Ether()) + frame[IP].len
        if end < len(data):  # Scapy would take Ethernet's padding into the ICRC.
            data = data[:end]
            frame = Ether(data)
        frame[BTH].icrc = None
        frame[IP].chksum = None
        if bytes(frame) != data:
            sys.exit(f"frame {number} is\n{data.hex()}\nbut scapy makes it\n{bytes(frame).hex()}")
        checked += 1
    print(checked)


if __name__ == "__main__":
    main(sys.argv[1])
