#include "compile/object_file.h"

#include <ar.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arch/identity.h"
#include "snippet/object.h"

static const char INVALID[] = "invalid_object";

static bool starts_with(const struct object_file *file, const char *magic)
{
    return file->size >= strlen(magic) && memcmp(file->bytes, magic, strlen(magic)) == 0;
}

static const char *foreign_format(const struct object_file *file)
{
    if (starts_with(file, ARMAG))
        return "an archive; take an object out of it with `ar x`";
    if (starts_with(file, "BC\xc0\xde"))
        return "LLVM bitcode; compile it without -flto";
    if (starts_with(file, "\xcf\xfa\xed\xfe") || starts_with(file, "MZ") ||
        starts_with(file, "\x64\x86"))
        return "for macOS or Windows; send its source or its assembly";
    return "not a 64-bit ELF file";
}

bool object_file_check(const struct object_file *file, struct error *error)
{
    struct elf elf;
    if (!elf_open(&elf, file->bytes, file->size))
        return error_set(error, INVALID, "the file is %s", foreign_format(file));
    enum architecture host = ARCH_NATIVE;
    if (elf.header.e_machine != (host == ARCH_X86_64 ? EM_X86_64 : EM_AARCH64))
        return error_set(error, INVALID, "the file is for another architecture than this host's %s",
                         architecture_name(host));
    unsigned type = elf.header.e_type;
    return type == ET_REL || type == ET_EXEC || type == ET_DYN ||
           error_set(error, INVALID, "the file is not an object, a shared library or a program");
}

bool object_file_use_sent(struct object_file *file, struct error *error)
{
    file->bytes = buffer_text(&file->sent);
    file->size = file->sent.size;
    return object_file_check(file, error);
}

bool object_file_map(struct object_file *file, int fd, struct error *error)
{
    struct stat found = {0};
    if (fstat(fd, &found) == 0 && found.st_size > MAX_OBJECT_BYTES)
        return error_set(error, "too_large", "an ELF file may have up to %d MiB; strip it",
                         MAX_OBJECT_BYTES >> 20);
    void *bytes = mmap(NULL, found.st_size, PROT_READ, MAP_SHARED, fd, 0);
    if (bytes == MAP_FAILED)
        return error_set(error, "storage_failed", "cannot map the ELF file: %s", strerror(errno));
    file->bytes = bytes;
    file->size = found.st_size;
    return object_file_check(file, error);
}

char *system_library_path(const char *name)
{
    enum architecture host = ARCH_NATIVE;
    const char *own =
        host == ARCH_X86_64 ? "/usr/lib/x86_64-linux-gnu" : "/usr/lib/aarch64-linux-gnu";
    const char *const folders[] = {own, own + strlen("/usr"), "/usr/lib64", "/usr/lib", "/lib"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        AUTO_FREE char *path = xasprintf("%s/%s", folders[i], name);
        struct stat found;
        if (stat(path, &found) == 0 && S_ISREG(found.st_mode) && found.st_mode & S_IROTH)
            return TAKE(path);
    }
    return NULL;
}

bool object_file_open_library(struct object_file *file, struct error *error)
{
    const char *name = file->library;
    bool is_library = text_starts_with(name, "lib") && strstr(name, ".so") && !strchr(name, '/');
    AUTO_FREE char *path = is_library ? system_library_path(name) : NULL;
    AUTO_CLOSE int fd = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return error_set(error, "unknown_library",
                         "the daemon's host has no system library \"%.100s\"; give a name such as "
                         "libm.so.6, or send the file",
                         name);
    return object_file_map(file, fd, error);
}

bool object_file_is_relocatable(const struct object_file *file)
{
    struct elf elf;
    return elf_open(&elf, file->bytes, file->size) && elf.header.e_type == ET_REL;
}

void object_file_close(struct object_file *file)
{
    if (file->bytes && file->bytes != buffer_text(&file->sent))
        munmap((void *)file->bytes, file->size);
    buffer_free(&file->sent);
    *file = (struct object_file){0};
}
