// Run-time choice between the two builds of a kernel. A file named *_kernel.c is compiled once
// for any processor and once for AVX2, from the same source, and both give the same bytes.
//
//   header:  KERNEL_DECLARE(void, smooth, float *cells);
//   kernel:  void KERNEL(smooth)(float *cells) { ... }
//   caller:  KERNEL_FOR(context, smooth)(cells);
#pragma once

#include "base/context.h"

#define KERNEL_DECLARE(result, name, ...)                                                          \
    result name##_portable(__VA_ARGS__);                                                           \
    result name##_avx2(__VA_ARGS__)

#ifdef WIDE_AVX2
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_portable
#endif

#ifdef GLAISE_HAS_AVX2
#define KERNEL_FOR(context, name) ((context)->avx2 ? name##_avx2 : name##_portable)
#else
#define KERNEL_FOR(context, name) ((void)(context), name##_portable)
#endif
