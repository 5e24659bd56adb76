# SPDX-License-Identifier: GPL-2.0-only
"""Rebuild a policy from rdma-train in PyTorch, and save it as TorchScript, well and badly."""

import json
import sys

import torch

with open(sys.argv[1]) as file:
    policy = json.load(file)
values = torch.tensor(policy["actor"])
sizes = [len(policy["observation"]), policy["hidden"], policy["hidden"], len(policy["action"])]
layers = []
for inputs, outputs in zip(sizes, sizes[1:]):
    weights, biases, values = values.tensor_split([inputs * outputs, (inputs + 1) * outputs])
    layer = torch.nn.Linear(inputs, outputs)
    layer.load_state_dict({"weight": weights.view(inputs, outputs).T, "bias": biases})
    layers += [layer, torch.nn.Tanh()]

# [save]
header = {key: policy[key] for key in ("format", "version", "observation", "action")}
extra = {"rdma-policy.json": json.dumps(header)}
actor = torch.jit.script(torch.nn.Sequential(*layers[:-1]))
torch.jit.save(actor, "policy.pt", _extra_files=extra)
# [end]
torch.jit.save(actor, "bare.pt")
torch.jit.save(torch.jit.script(layers[0]), "wide.pt", _extra_files=extra)
torch.save(actor.state_dict(), "weights.pt")
