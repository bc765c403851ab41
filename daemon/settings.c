#include "settings.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"
#include "conf/bounds.h"
#include "conf/reader.h"
#include "host/topology.h"
#include "http/connection_limits.h"
#include "worker/tcp.h"

enum {
    MAX_KEEP_DAYS = 36500,
    MAX_TIMEOUT_SECONDS = 86400,
};

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Gives NULL after a fault. */
typedef const char *text_reader(struct reader *reader, const struct node *node, const char *what);

static const char *read_path(struct reader *reader, const struct node *node, const char *what)
{
    if (!read_kind(reader, node, NODE_TEXT, what))
        return NULL;
    if (node->text[0] == '/')
        return node->text;
    reader_fault(reader, node, "%s must be an absolute path, not '%.200s'", what, node->text);
    return NULL;
}

static const char *read_group(struct reader *reader, const struct node *node, const char *what)
{
    if (!read_kind(reader, node, NODE_TEXT, what))
        return NULL;
    if (getgrnam(node->text))
        return node->text;
    reader_fault(reader, node, "there is no group '%.80s'; groupadd makes one", node->text);
    return NULL;
}

static const char *read_user(struct reader *reader, const struct node *node, const char *what)
{
    if (!read_kind(reader, node, NODE_TEXT, what))
        return NULL;
    if (user_name_is_valid(node->text) && !strchr(node->text, ','))
        return node->text;
    reader_fault(reader, node, "'%.80s' is not a user's name; write several as [USER, USER]",
                 node->text);
    return NULL;
}

static const char *read_address(struct reader *reader, const struct node *node, const char *what)
{
    if (node->kind == NODE_TEXT && tcp_address_is_valid(node->text))
        return node->text;
    reader_fault(reader, node, "%s must be " TCP_ADDRESS_FORM ", in quotes if it has brackets",
                 what);
    return NULL;
}

/* A flag's value stays, but the file's is checked all the same. */
static void fill_text(struct reader *reader, const struct node *table, const char *key,
                      text_reader *read, const char **text)
{
    const struct node *node = node_get(table, key);
    const char *value = node ? read(reader, node, key) : NULL;
    if (!*text)
        *text = value;
}

static void fill_list(struct reader *reader, const struct node *node, const char *what,
                      text_reader *read, const char ***list, size_t *count)
{
    bool flagged = *count > 0;
    for (size_t i = 0, given = node ? read_count(reader, node, what) : 0; i < given; i++) {
        const char *value = read(reader, node_item(node, i), what);
        if (value && !flagged)
            *APPEND(*list, *count) = value;
    }
}

static void fill_whole(struct reader *reader, const struct node *table, const char *key,
                       uint32_t least, uint32_t most, uint32_t *number)
{
    const struct node *node = node_get(table, key);
    if (node)
        read_whole(reader, node, key, least, most, number);
}

/* Keys may be in any case. */
static bool read_keys(struct reader *reader, const struct node *table, const char *what,
                      const char *const *keys)
{
    for (size_t i = 0; table->kind == NODE_TABLE && i < table->count; i++) {
        const struct node *key = table->entries[i].key;
        for (char *letter = key->text; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        if (entries_find(table->entries, i, key->text))
            reader_fault(reader, key, "'%.80s' is given twice", key->text);
    }
    return read_table(reader, table, what, keys);
}

static const struct node *section(struct reader *reader, const struct node *root, const char *name,
                                  const char *const *keys)
{
    const struct node *table = node_get(root, name);
    return table && read_keys(reader, table, name, keys) ? table : NULL;
}

/* As far as the kernel says. */
static void check_online(struct reader *reader, const struct node *node, const cpu_set_t *cores)
{
    AUTO_FREE char *list = io_read_text("/sys/devices/system/cpu/online");
    cpu_set_t online;
    if (!list || !core_list_parse(list, &online))
        return;
    cpu_set_t missing = core_set_without(*cores, online);
    if (CPU_COUNT(&missing))
        reader_fault(reader, node, "core %d is absent or offline; this machine has %s",
                     core_set_first(&missing), list);
}

static void read_cores(struct reader *reader, const struct node *node, struct settings *settings)
{
    cpu_set_t all = {0}, some;
    for (size_t i = 0, count = read_count(reader, node, "cores"); i < count; i++) {
        const struct node *item = node_item(node, i);
        if (item->kind == NODE_TEXT && core_list_parse(item->text, &some))
            CPU_OR(&all, &all, &some);
        else
            reader_fault(reader, item, "cores must be a list such as 2,4-7");
    }
    if (settings->has_cores)
        return;
    check_online(reader, node, &all);
    settings->cores = all;
    settings->has_cores = true;
}

static void read_tls(struct reader *reader, const struct node *root, struct settings *settings)
{
    const struct node *tls = section(reader, root, "tls", KEYS("certificate", "key"));
    fill_text(reader, tls, "certificate", read_path, &settings->tls_certificate);
    fill_text(reader, tls, "key", read_path, &settings->tls_key);
    if (tls && !reader->failed && !settings->tls_certificate != !settings->tls_key)
        reader_fault(reader, tls, "tls needs both certificate and key");
}

/* After read_tls. */
static void read_listen(struct reader *reader, const struct node *root, struct settings *settings)
{
    bool flagged = settings->listen;
    fill_text(reader, root, "listen", read_address, &settings->listen);
    bool has_tls = settings->tls_key || node_get(root, "tls");
    struct error error;
    if (!flagged && settings->listen && !tcp_check(settings->listen, has_tls, &error))
        reader_fault(reader, node_get(root, "listen"), "%s", error.detail);
}

static void read_administrators(struct reader *reader, const struct node *root,
                                struct administrators *administrators)
{
    const struct node *table = section(reader, root, "administrators", KEYS("users", "group"));
    const struct node *users = node_get(table, "users");
    if (users && (users->kind != NODE_LIST || users->count))
        fill_list(reader, users, "users", read_user, &administrators->users,
                  &administrators->user_count);
    fill_text(reader, table, "group", read_group, &administrators->group);
}

static void read_limits(struct reader *reader, const struct node *root, struct quotas *quotas)
{
    const struct node *limits =
        section(reader, root, "limits",
                KEYS("budget_ms", "batch_items", "queued_jobs", "queued_batches", "queued_items",
                     "connections", "file_megabytes"));
    fill_whole(reader, limits, "budget_ms", 1, DEFAULT_QUOTAS.budget_ms, &quotas->budget_ms);
    fill_whole(reader, limits, "batch_items", 1, DEFAULT_QUOTAS.batch_items, &quotas->batch_items);
    fill_whole(reader, limits, "queued_jobs", 1, INT32_MAX, &quotas->queued_jobs);
    fill_whole(reader, limits, "queued_batches", 1, INT32_MAX, &quotas->queued_batches);
    fill_whole(reader, limits, "queued_items", 1, INT32_MAX, &quotas->queued_items);
    fill_whole(reader, limits, "connections", 1, MAX_USER_CONNECTIONS, &quotas->connections);
    fill_whole(reader, limits, "file_megabytes", 1, INT32_MAX, &quotas->file_megabytes);
}

static void read_retention(struct reader *reader, const struct node *root, struct quotas *quotas)
{
    const struct node *table =
        section(reader, root, "retention", KEYS("keep_days", "keep_megabytes"));
    const struct node *days = node_get(table, "keep_days");
    if (days)
        read_real(reader, days, "keep_days", 0, MAX_KEEP_DAYS, &quotas->keep_days);
    fill_whole(reader, table, "keep_megabytes", 0, INT32_MAX, &quotas->keep_megabytes);
}

static void read_timeouts(struct reader *reader, const struct node *root, struct timeouts *timeouts)
{
    const struct node *table =
        section(reader, root, "timeouts", KEYS("headers_seconds", "stall_seconds", "idle_seconds"));
    const uint32_t most = MAX_TIMEOUT_SECONDS;
    fill_whole(reader, table, "headers_seconds", 1, most, &timeouts->headers_seconds);
    fill_whole(reader, table, "stall_seconds", 1, most, &timeouts->stall_seconds);
    fill_whole(reader, table, "idle_seconds", 1, most, &timeouts->idle_seconds);
}

static void read_root(struct reader *reader, const struct node *root, struct settings *settings)
{
    if (root->kind == NODE_NULL ||
        !read_keys(reader, root, "the file",
                   KEYS("socket", "socket_group", "listen", "tls", "conf_dirs", "state_dir",
                        "cores", "administrators", "limits", "retention", "timeouts")))
        return;
    read_tls(reader, root, settings);
    fill_text(reader, root, "socket", read_path, &settings->socket_path);
    fill_text(reader, root, "socket_group", read_group, &settings->socket_group);
    read_listen(reader, root, settings);
    fill_text(reader, root, "state_dir", read_path, &settings->state_folder);
    fill_list(reader, node_get(root, "conf_dirs"), "conf_dirs", read_path, &settings->conf_folders,
              &settings->conf_folder_count);
    if (node_get(root, "cores"))
        read_cores(reader, node_get(root, "cores"), settings);
    read_administrators(reader, root, &settings->administrators);
    read_limits(reader, root, &settings->quotas);
    read_retention(reader, root, &settings->quotas);
    read_timeouts(reader, root, &settings->timeouts);
}

static struct timespec modified_at(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) ? file.st_mtim : (struct timespec){0};
}

static void read_file(struct settings *settings, bool required, struct fault_list *faults)
{
    const char *path = settings->path;
    settings->modified = modified_at(path);
    AUTO_BUFFER struct buffer text = {0};
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
    int status = fd < 0 ? -errno : buffer_read(&text, fd, LIMIT_FILE_BYTES);
    if (status == -EFBIG)
        faults_add(faults, path, 1, "the settings may be up to %d bytes", LIMIT_FILE_BYTES);
    else if (status < 0 && (required || status != -ENOENT))
        faults_add(faults, path, 1, "cannot read the settings: %s", strerror(-status));
    struct tree *tree = &settings->tree;
    if (status < 0 || !text.size || !tree_parse(tree, path, text.data, text.size, faults))
        return;
    struct reader reader = {.faults = faults};
    if (tree->document_count)
        read_root(&reader, tree->documents[0].value, settings);
    for (size_t i = 1; i < tree->document_count; i++)
        if (tree->documents[i].value->kind != NODE_NULL)
            reader_fault(&reader, tree->documents[i].value,
                         "the settings are one document; remove the --- above this line");
}

bool settings_complete(struct settings *settings, const char *path, struct fault_list *faults)
{
    settings->path = path ? path : DEFAULT_SETTINGS;
    settings->quotas = DEFAULT_QUOTAS;
    settings->timeouts = DEFAULT_TIMEOUTS;
    settings->administrators.starter = geteuid();
    read_file(settings, path != NULL, faults);
    if (!settings->socket_path)
        settings->socket_path = DEFAULT_SOCKET;
    if (!settings->state_folder)
        settings->state_folder = DEFAULT_STATE_DIR;
    faults_sort(faults);
    return faults->count == 0;
}

void settings_free(struct settings *settings)
{
    free(settings->conf_folders);
    free(settings->administrators.users);
    tree_free(&settings->tree);
}

bool settings_have_changed(const struct settings *settings)
{
    struct timespec now = modified_at(settings->path);
    return now.tv_sec != settings->modified.tv_sec || now.tv_nsec != settings->modified.tv_nsec;
}
