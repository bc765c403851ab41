#include "table/page.h"

#include <string.h>

#include "base/memory.h"

/* page.html, by way of page_text.S. */
extern const char page_text[];

static const char DATA_MARK[] = "<!-- data -->";

/* Only a '<' could end the script that holds it. */
static void write_data_line(FILE *file, const json_t *document)
{
    AUTO_FREE char *line = json_dumps(document, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_DIGITS);
    for (char *rest = line; rest;) {
        fputs(strsep(&rest, "<"), file);
        fputs(rest ? "\\u003c" : "\n", file);
    }
}

static json_t *describe(const struct view *view)
{
    json_t *columns = json_array();
    for (const struct heading *heading = view->headings; heading->key; heading++)
        if (view_has_column(view, heading))
            json_array_append_new(columns, json_pack("{ss ss sb}", "key", heading->key, "title",
                                                     heading->title, "right",
                                                     heading->shown == SHOWN_RIGHT));
    return json_pack("{ss sO so sO*}", "title", view->title, "summary", view->summary, "columns",
                     columns, "addition", view->addition_data);
}

void page_write(FILE *file, const struct view *view)
{
    const char *mark = strstr(page_text, DATA_MARK);
    AUTO_JSON json_t *description = describe(view);
    fwrite(page_text, 1, mark - page_text, file);
    fputs("<script id=\"view\" type=\"application/json\">\n", file);
    write_data_line(file, description);
    fputs("</script>\n" PAGE_ROWS_TAG "\n", file);
    for (size_t i = 0; i < json_array_size(view->rows); i++)
        write_data_line(file, json_array_get(view->rows, i));
    fprintf(file, "</script>%s%s</html>\n", mark + strlen(DATA_MARK),
            view->addition ? view->addition : "");
}
