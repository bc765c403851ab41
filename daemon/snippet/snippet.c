#include "snippet/snippet.h"

#include <stdlib.h>
#include <sys/param.h>

#include "arch/layout.h"
#include "arch/rewrite.h"
#include "base/memory.h"
#include "base/text.h"
#include "snippet/dump.h"
#include "snippet/symbol_name.h"

enum {
    MAX_REMARKS = 16,
};

struct extractor {
    struct snippet *snippet;
    const struct module *module;
    const struct extraction *wanted;
    bool may_be_data;  /* a jump has been passed, so the bytes may never run */
    bool knows_itself; /* it has taken an address of its own, so it may jump there */
    bool has_branched;
    bool takes_addresses; /* it is compiled, so a bare symbol is no misspelt register */
    bool lost_tail;       /* a function's failure paths were cut off with its return */
    struct error *error;
};

/* One instruction. */
struct site {
    size_t offset;
    struct reach reach;
    const struct loose_end *loose_end; /* or NULL */
};

int snippet_line_at(const struct snippet *snippet, size_t offset)
{
    const struct landmark *mark = landmark_before(snippet->lines, snippet->line_count, offset);
    return mark ? mark->line : 0;
}

static void remark(const struct extractor *extractor, struct notes *notes, const struct site *site,
                   const char *code, const char *subject, const char *detail)
{
    struct instruction instruction;
    int line = snippet_line_at(extractor->snippet, site->offset);
    arch_decode(module_code(extractor->module, extractor->wanted->span), site->offset,
                &instruction);
    if (notes->count < MAX_REMARKS)
        notes_add(notes, code, "%s %zu: `%s' %s", line ? "line" : "offset",
                  line ? (size_t)line : site->offset, subject ? subject : instruction.text, detail);
}

static bool has_target(const struct site *site)
{
    enum flow flow = site->reach.flow;
    return flow == FLOW_CONDITIONAL || flow == FLOW_JUMP || flow == FLOW_CALL;
}

/* A branch's text would show a target that means nothing to the user. */
static bool refuse(const struct extractor *extractor, const struct site *site, const char *detail)
{
    struct instruction instruction;
    arch_decode(snippet_code(extractor->snippet), site->offset, &instruction);
    int line = snippet_line_at(extractor->snippet, site->offset);
    if (!line)
        return error_set(extractor->error, "invalid_code", "offset %zu: `%s' %s", site->offset,
                         instruction.text, detail);
    const char *name = site->loose_end    ? site->loose_end->name
                       : has_target(site) ? ""
                                          : instruction.text;
    if (!*name || text_starts_with(name, ADDRESS_LABEL_PREFIX))
        return error_set_at(extractor->error, "assembly_error", line, "this %s", detail);
    return error_set_at(extractor->error, "assembly_error", line, "`%s' %s", name, detail);
}

static bool is_inside(const struct extractor *extractor, const struct site *site)
{
    return !site->loose_end && site->reach.target >= 0 &&
           (size_t)site->reach.target <= extractor->snippet->bytes.size;
}

static bool is_unlinked(const struct extractor *extractor, const struct site *site)
{
    return module_left_unlinked(extractor->module, site->offset, site->reach);
}

static bool disarm(const struct extractor *extractor, const struct site *site, const char *code,
                   const char *detail)
{
    arch_disarm_branch((uint8_t *)extractor->snippet->bytes.data + site->offset,
                       site->reach.length);
    remark(extractor, extractor->wanted->changes, site, code, NULL, detail);
    return true;
}

static bool calls_own_function(const struct extractor *extractor, const struct site *site)
{
    uint32_t start = extractor->wanted->span.start;
    struct reach in_module = site->reach;
    in_module.target += start;
    return site->reach.flow == FLOW_CALL &&
           !module_leads_out(extractor->module, start + site->offset, in_module);
}

static bool adjust_branch(const struct extractor *extractor, const struct site *site)
{
    const struct snippet *snippet = extractor->snippet;
    enum flow flow = site->reach.flow;
    bool is_last = site->offset + site->reach.length == snippet->bytes.size;
    if (snippet->is_loop_body && flow != FLOW_CALL && !is_last && site->reach.target == 0 &&
        arch_aim_branch((uint8_t *)snippet->bytes.data, snippet->bytes.size, site->offset,
                        (int64_t)snippet->bytes.size)) {
        remark(extractor, extractor->wanted->changes, site, "loop_branch", NULL,
               "now leads to the next copy");
        return true;
    }
    if (snippet->is_loop_body && flow != FLOW_CALL && (is_last || site->reach.target == 0))
        return disarm(
            extractor, site, "loop_branch",
            "now falls through, so that one iteration is measured whatever its condition");
    bool ends_loop = snippet->is_loop_body && flow == FLOW_CONDITIONAL &&
                     (size_t)site->reach.target == snippet->bytes.size;
    if (is_inside(extractor, site) && !ends_loop &&
        !(flow != FLOW_CONDITIONAL && is_unlinked(extractor, site)))
        return true;
    if (flow == FLOW_CONDITIONAL &&
        (snippet->is_loop_body || extractor->wanted->is_excerpt || extractor->lost_tail))
        return disarm(extractor, site, "exit_branch",
                      "would leave the code, and now falls through");
    if (extractor->may_be_data && !site->loose_end && !extractor->wanted->is_excerpt)
        return true;
    if (calls_own_function(extractor, site))
        return refuse(extractor, site,
                      "calls another function, which only code that is measured as compiled can "
                      "do; measure a loop or function without `repetition` or `unroll`, with "
                      "`predict` for a prediction, or mark a region without the call");
    return refuse(extractor, site,
                  flow == FLOW_CALL
                      ? "is a call out of the snippet; time the whole function with `call`, which "
                        "links libc and libm, or include the code that it calls"
                      : "leads out of the snippet; add the label, remove the branch, or set "
                        "`loop_body` if it closes a loop");
}

static void note_stray(const struct extractor *extractor, const struct site *site)
{
    remark(extractor, extractor->wanted->changes, site, "relative_operand", NULL,
           "points outside the snippet, and now into scratch memory");
}

/* Each copy would otherwise reach another address, and most of them the code. */
static void adjust_operand(const struct extractor *extractor, const struct site *site)
{
    struct snippet *snippet = extractor->snippet;
    const struct module *module = extractor->module;
    uint64_t offset = extractor->wanted->span.start + site->reach.target;
    bool paged = site->reach.relative == RELATIVE_PAGE;
    offset -= paged ? offset % RELATIVE_PAGE_BYTES : 0;
    bool unlinked = is_unlinked(extractor, site);
    bool in_module = offset <= module->size && !module->is_dump && snippet->line_count;
    if ((is_inside(extractor, site) && !unlinked && !paged) ||
        (extractor->wanted->keeps_operands && !in_module && !site->loose_end))
        return;
    struct fixup fixup = {site->offset + site->reach.field, site->offset + site->reach.length,
                          MODULE_ADDRESS + offset};
    snippet->reads_module |= in_module;
    if (!in_module && !site->loose_end) {
        fixup.target = stray_address(site->reach);
        note_stray(extractor, site);
    }
    *APPEND(snippet->fixups, snippet->fixup_count) = fixup;
}

static bool check_near_operand(const struct extractor *extractor, const struct site *site)
{
    size_t end = site->reach.target + site->reach.access_bytes;
    return (is_inside(extractor, site) && end <= extractor->snippet->bytes.size) ||
           refuse(extractor, site,
                  "cannot reach outside the snippet from each copy; use adrp and :lo12:, or put "
                  "the address in a register with `setup`");
}

static bool is_indirect_branch(const struct extractor *extractor, const struct site *site)
{
    if (site->reach.flow != FLOW_UNKNOWN)
        return false;
    struct instruction instruction;
    arch_decode(snippet_code(extractor->snippet), site->offset, &instruction);
    return instruction.text[0] != '.';
}

/* Only copies of the code run, so a compiler's jump tables and pointers lead to none of them. */
static bool check_flow(const struct extractor *extractor, const struct site *site)
{
    const struct module *module = extractor->module;
    bool is_compiled = extractor->wanted->is_excerpt || module->is_dump || module->has_data;
    if (extractor->knows_itself)
        return true;
    if (site->reach.flow == FLOW_RETURN && !extractor->has_branched &&
        (extractor->wanted->is_excerpt ||
         extractor->snippet->bytes.size < module_code(module, extractor->wanted->span).size))
        return refuse(extractor, site,
                      "returns before the end of the code; keep one function, or mark a region "
                      "with LLVM-MCA-BEGIN and LLVM-MCA-END");
    return !is_compiled || !is_indirect_branch(extractor, site) ||
           refuse(extractor, site,
                  "goes through a table or pointer, which leads out of the snippet; remove it, "
                  "compile with -fno-jump-tables, or mark a region without it");
}

static bool check_outside_symbol(const struct extractor *extractor, const struct site *site)
{
    const struct reach *reach = &site->reach;
    if (site->loose_end->unsupported)
        return refuse(extractor, site,
                      "is used in a way that needs a real linker; put its address in a register "
                      "with `setup` or `registers`");
    if (reach->flow == FLOW_UNKNOWN ||
        (!reach->relative && !reach->indexed && !site->loose_end->is_thread_local &&
         !extractor->takes_addresses))
        return refuse(extractor, site,
                      "is neither a register nor a label of this snippet; correct it, or define it "
                      "in a .data section");
    remark(extractor, extractor->wanted->warnings, site, "outside_symbol", site->loose_end->name,
           "is not defined here, so it was given scratch memory");
    return true;
}

static bool adjust(struct extractor *extractor, const struct site *site)
{
    const struct reach *reach = &site->reach;
    if (extractor->may_be_data && !site->loose_end &&
        module_marks_data(extractor->module, extractor->wanted->span.start + site->offset))
        return true;
    if (!(has_target(site) ? adjust_branch : check_flow)(extractor, site))
        return false;
    extractor->has_branched |= has_target(site);
    extractor->knows_itself |= (reach->flow == FLOW_CALL || reach->relative) &&
                               is_inside(extractor, site) && !is_unlinked(extractor, site);
    extractor->may_be_data |= reach->flow == FLOW_JUMP || reach->flow >= FLOW_RETURN;
    if (!has_target(site) && site->loose_end && !check_outside_symbol(extractor, site))
        return false;
    if (reach->relative == RELATIVE_NEAR)
        return check_near_operand(extractor, site);
    if (reach->relative)
        adjust_operand(extractor, site);
    return true;
}

static struct site site_at(const struct extractor *extractor, size_t offset)
{
    struct extent whole = extractor->wanted->span;
    struct site site = {offset, arch_reach(module_code(extractor->module, whole), offset), NULL};
    struct extent own = {whole.start + offset, whole.start + offset + site.reach.length};
    site.loose_end = module_loose_end_in(extractor->module, own);
    return site;
}

static bool closes_loop(const struct extractor *extractor, const struct site *last)
{
    const struct extraction *wanted = extractor->wanted;
    if (wanted->loop_body != ANSWER_UNSTATED)
        return wanted->loop_body == ANSWER_YES &&
               (last->reach.flow == FLOW_CONDITIONAL || last->reach.flow == FLOW_JUMP) &&
               (last->reach.target <= 0 || last->loose_end);
    return last->reach.flow == FLOW_CONDITIONAL && !last->loose_end &&
           (last->reach.target == 0 || (last->reach.target < 0 && wanted->is_excerpt));
}

static bool calls_out(const struct extractor *extractor, const struct site *site)
{
    return site->reach.flow == FLOW_CALL &&
           (!is_inside(extractor, site) || is_unlinked(extractor, site));
}

/* Compilers put calls that never return, such as a stack protector's or an assertion's, after a
 * function's return. Cuts them off, where a conditional branch is the only way there. */
static void drop_failure_paths(struct extractor *extractor)
{
    struct snippet *snippet = extractor->snippet;
    size_t end = 0;
    int64_t furthest_branch = 0, furthest_jump = 0;
    bool ends_in_call = false;
    for (struct site site = {0}; site.offset + site.reach.length < snippet->bytes.size;) {
        site = site_at(extractor, site.offset + site.reach.length);
        enum flow flow = site.reach.flow;
        int64_t *furthest = flow == FLOW_CONDITIONAL ? &furthest_branch : &furthest_jump;
        if (flow != FLOW_PADDING)
            ends_in_call = calls_out(extractor, &site);
        if (flow == FLOW_ONWARD || flow == FLOW_PADDING || ends_in_call)
            continue;
        end = flow == FLOW_RETURN ? site.offset + site.reach.length : 0;
        if (flow < FLOW_RETURN && is_inside(extractor, &site))
            *furthest = MAX(*furthest, site.reach.target);
    }
    extractor->lost_tail =
        end && ends_in_call && furthest_branch >= (int64_t)end && furthest_jump < (int64_t)end;
    if (extractor->lost_tail)
        snippet->bytes.size = end;
}

/* Settles where the code ends: a function's return, and padding after it, cannot run. */
static void find_end(struct extractor *extractor)
{
    struct snippet *snippet = extractor->snippet;
    struct site last = {0};
    bool calls = false;
    for (struct site site = {0}; site.offset + site.reach.length < snippet->bytes.size;) {
        site = site_at(extractor, site.offset + site.reach.length);
        calls |= site.reach.flow == FLOW_CALL;
        if (site.reach.flow != FLOW_PADDING || last.reach.flow != FLOW_RETURN)
            last = site;
    }
    snippet->is_loop_body = closes_loop(extractor, &last);
    if (last.reach.flow != FLOW_RETURN || calls || last.offset == 0)
        return;
    snippet->bytes.size = last.offset;
    remark(extractor, extractor->wanted->changes, &last, "return", NULL,
           "was left out, so that the function's body runs");
}

static void copy_lines(struct snippet *snippet, const struct module *module, struct extent span)
{
    for (size_t i = 0; i < module->line_count; i++) {
        struct landmark mark = module->lines[i];
        bool gave_bytes = i + 1 == module->line_count || module->lines[i + 1].offset > mark.offset;
        if (gave_bytes && mark.offset >= span.start && mark.offset < span.end) {
            mark.offset -= span.start;
            *APPEND(snippet->lines, snippet->line_count) = mark;
        }
    }
}

bool snippet_extract(struct snippet *snippet, const struct module *module,
                     const struct extraction *extraction, struct error *error)
{
    struct code code = module_code(module, extraction->span);
    if (code.size > MAX_CODE_BYTES)
        return error_set(error, "assembly_error",
                         "the snippet is too large: it has %zu bytes of code, and may have %d",
                         code.size, MAX_CODE_BYTES);
    buffer_append(&snippet->bytes, code.bytes, code.size);
    copy_lines(snippet, module, extraction->span);
    struct extractor extractor = {snippet, module, extraction, .error = error};
    drop_failure_paths(&extractor);
    find_end(&extractor);
    for (struct site site = {0}; site.offset + site.reach.length < snippet->bytes.size;) {
        site = site_at(&extractor, site.offset + site.reach.length);
        if (!adjust(&extractor, &site))
            return false;
    }
    return true;
}

static void name_outside_target(struct snippet *snippet, const struct site *site)
{
    const char *symbol = site->loose_end->name;
    if (!*symbol || text_starts_with(symbol, ADDRESS_LABEL_PREFIX))
        return;
    char *name = symbol_demangle(symbol);
    text_make_printable(name);
    *APPEND(snippet->outside_targets, snippet->outside_target_count) =
        (struct landmark){site->offset, .name = name};
}

static bool check_quoted(const struct extractor *extractor, const struct site *site)
{
    uint32_t start = extractor->wanted->span.start;
    struct reach in_module = site->reach;
    in_module.target += start;
    if (module_operand_is_stray(extractor->module, start + site->offset, in_module))
        note_stray(extractor, site);
    if (has_target(site) && site->loose_end)
        name_outside_target(extractor->snippet, site);
    return has_target(site) || site->reach.is_indirect || !site->loose_end ||
           check_outside_symbol(extractor, site);
}

bool snippet_quote(struct snippet *snippet, const struct module *module,
                   const struct extraction *extraction, struct error *error)
{
    struct code code = module_code(module, extraction->span);
    buffer_append(&snippet->bytes, code.bytes, code.size);
    copy_lines(snippet, module, extraction->span);
    struct extractor extractor = {snippet, module, extraction,
                                  .takes_addresses = module->has_functions, .error = error};
    for (size_t i = 0; i < snippet->part_count; i++) {
        struct extent *span = &snippet->parts[i].span;
        span->start -= extraction->span.start;
        span->end -= extraction->span.start;
        for (struct site site = {.offset = span->start};
             site.offset + site.reach.length < span->end;) {
            site = site_at(&extractor, site.offset + site.reach.length);
            if (!check_quoted(&extractor, &site))
                return false;
        }
    }
    return true;
}

void snippet_free(struct snippet *snippet)
{
    buffer_free(&snippet->bytes);
    free(snippet->fixups);
    free(snippet->lines);
    free(snippet->parts);
    for (size_t i = 0; i < snippet->outside_target_count; i++)
        free(snippet->outside_targets[i].name);
    free(snippet->outside_targets);
    *snippet = (struct snippet){0};
}
