#include "compile/compilers.h"

#include <glob.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char MISSING[] = "compiler_missing";

/* A link to a wrapper such as ccache is left out, since a wrapper needs to start processes. */
static bool is_compiler(const char *path)
{
    AUTO_FREE char *real = realpath(path, NULL);
    if (!real)
        return false;
    const char *name = strrchr(real, '/');
    return (strstr(name, "gcc") || strstr(name, "g++") || strstr(name, "clang")) &&
           access(real, X_OK) == 0;
}

static void add_matches(json_t *paths, const char *folder, const char *name_pattern)
{
    AUTO_FREE char *pattern = xasprintf("%s/%s", folder, name_pattern);
    __attribute__((cleanup(globfree))) glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i], *name = strrchr(path, '/') + 1;
        if (!json_object_get(paths, name) && is_compiler(path))
            json_object_set_new(paths, name, json_string(path));
    }
}

/* Paths by name. */
static json_t *search(const char *const *patterns, size_t count)
{
    json_t *paths = json_object();
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *list = xstrdup(getenv("PATH") ?: "/usr/bin");
        for (char *rest = list, *folder; (folder = strsep(&rest, ":"));)
            if (folder[0] == '/')
                add_matches(paths, folder, patterns[i]);
    }
    return paths;
}

static const char *const patterns[] = {"gcc",
                                       "clang",
                                       "g++",
                                       "clang++",
                                       "gcc-[1-9][0-9]",
                                       "clang-[1-9][0-9]",
                                       "g++-[1-9][0-9]",
                                       "clang++-[1-9][0-9]"};
enum {
    UNVERSIONED_PATTERNS = 4
};

json_t *compilers_list(void)
{
    AUTO_JSON json_t *paths = search(patterns, COUNT_OF(patterns));
    json_t *names = json_array(), *path;
    const char *name;
    json_object_foreach (paths, name, path) {
        json_array_append_new(names, json_string(name));
    }
    return names;
}

/* gcc compiles C++ only where g++ is installed too. */
static const char *choose(json_t *paths, const struct source_code *source)
{
    if (source->compiler)
        return json_text(paths, source->compiler, NULL);
    const char *name;
    json_t *path;
    json_object_foreach (paths, name, path) {
        if (!source->is_cpp || strstr(name, "++"))
            return json_string_value(path);
    }
    return NULL;
}

static bool explain_absence(json_t *paths, const struct source_code *source, struct error *error)
{
    AUTO_BUFFER struct buffer names = {0};
    const char *name;
    json_t *path;
    json_object_foreach (paths, name, path) {
        buffer_printf(&names, "%s%s", names.size ? ", " : "", name);
    }
    if (source->compiler && names.size)
        return error_set(error, MISSING, "the daemon's host has no compiler \"%.100s\"; it has %s",
                         source->compiler, names.data);
    return error_set(error, MISSING,
                     "no %s compiler is on the daemon's PATH; install the package %s or clang on "
                     "its host, or send an object file",
                     source->is_cpp ? "C++" : "C", source->is_cpp ? "g++" : "gcc");
}

static bool describe(struct compiler *compiler, const char *path, bool is_cpp, struct error *error)
{
    AUTO_FREE char *real = realpath(path, NULL);
    struct stat file;
    if (!real || stat(real, &file) < 0)
        return error_set(error, MISSING, "%s has been removed", path);
    compiler->is_clang = strstr(strrchr(real, '/'), "clang");
    compiler->is_cpp = is_cpp || strstr(strrchr(path, '/'), "++");
    compiler->changed = file.st_ctim;
    compiler->path = xstrdup(path);
    compiler->prefix = xstrdup(dirname(dirname(real)));
    return true;
}

bool compiler_find(struct compiler *compiler, const struct source_code *source, struct error *error)
{
    *compiler = (struct compiler){0};
    /* The usual names come first, since they need no folder to be listed. */
    AUTO_JSON json_t *usual = search(patterns, UNVERSIONED_PATTERNS);
    AUTO_JSON json_t *paths =
        choose(usual, source) ? json_incref(usual) : search(patterns, COUNT_OF(patterns));
    const char *path = choose(paths, source);
    return path ? describe(compiler, path, source->is_cpp, error)
                : explain_absence(paths, source, error);
}

void compiler_free(struct compiler *compiler)
{
    free(compiler->path);
    free(compiler->prefix);
}
