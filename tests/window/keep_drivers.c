// Linked into the studio under a sanitizer. Mesa unloads its driver, and the memory that the driver
// still points to would then be reported as lost, by code that has no name to suppress.
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle) {
    (void)handle;
    return 0;
}
