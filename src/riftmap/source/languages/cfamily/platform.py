"""Names that belong to the C library, although a project may have its own for a platform that lacks them."""

_HEADERS = frozenset(
    """
    assert complex ctype dirent dlfcn endian err errno fcntl fenv float fnmatch getopt glob grp iconv inttypes io
    langinfo libgen limits locale malloc math memory netdb poll process pthread pwd regex sched search semaphore
    setjmp signal stdarg stdatomic stdbool stddef stdint stdio stdlib string strings syslog termios threads time
    unistd utime wchar wctype windows
    """.split()
)
OFTEN_REPLACED = frozenset(
    """
    abort alloca asprintf atexit atof atoi basename bcopy bsearch bzero calloc clock clock_gettime close closedir
    dirname dlclose dlopen dlsym errno exit fclose fflush fnmatch fopen fprintf fputs fread free fstat fsync
    ftruncate fwrite getcwd getdelim getenv getline getopt getopt_long getpid gettimeofday gmtime_r inet_aton
    inet_ntop inet_pton localtime_r lseek lstat malloc memchr memcmp memcpy memmem memmove memset mkdir mkdtemp
    mkstemp mktime mmap munmap nanosleep open opendir poll printf putenv puts qsort rand read readdir realloc
    realpath rename setenv sleep snprintf sprintf sscanf stat strcasecmp strcasestr strcat strchr strcmp strcpy
    strdup strerror strftime strlcat strlcpy strlen strncasecmp strncmp strncpy strndup strnlen strptime strrchr
    strsep strstr strtod strtok_r strtol strtoll strtoul strtoull time timegm unlink unsetenv usleep vasprintf
    vfprintf vsnprintf write
    """.split()
)


def is_platform_header(name: str) -> bool:
    """Whether `#include <name>` means a header of the C library."""
    return name.startswith("sys/") or name.removesuffix(".h") in _HEADERS
