# What the module is made of. CMakeLists.txt, wscript-compat and utils/setup.sh read this, so it holds
# nothing but set() with plain words, each on one line.

# Searched at any depth, so that a new algorithm, topology or workload is one new file.
set(rdma_folders model helper)
# Subfolders of this name make the library that needs libtorch.
set(rdma_learning_folder learn)
# Each file in it is a program.
set(rdma_program_folder examples)
# Loading libtorch takes a third of a second, so only these link the library that uses it.
set(rdma_learning_programs rdma-train rdma-eval rdma-own-reward)
set(rdma_test_suite test/rdma-test-suite.cc)
