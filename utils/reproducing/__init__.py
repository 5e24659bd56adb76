# SPDX-License-Identifier: GPL-2.0-only
"""The parts of utils/reproduce. Each study is a module with a function reproduce."""
