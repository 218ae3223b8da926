// When a program ends, Wine 8 tells its threads to quit by a signal. One that is already quitting then
// enters `pthread_exit` twice, and the process hangs or crashes. Loaded into Wine, this holds the signal back.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

void pthread_exit(void *result) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    void (*quit)(void *) = dlsym(RTLD_NEXT, "pthread_exit");
    quit(result);
    abort();
}
