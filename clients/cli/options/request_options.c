#include "options/request_options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "util/words.h"

enum {
    WORD_DIGITS = 16
};

static json_t *fields_of(const struct given_option *option)
{
    return ((struct request_options *)option->target)->fields;
}

static bool refuse_encoding(const struct given_option *option)
{
    return refuse("--%s takes UTF-8 text", option->name);
}

/* Takes the value over. It is NULL where the text was not UTF-8. */
static bool set_field(json_t *fields, const struct given_option *option, json_t *value)
{
    return json_object_set_new(fields, option->field, value) == 0 || refuse_encoding(option);
}

bool set_text_field(const struct given_option *option)
{
    return set_field(fields_of(option), option, json_string(option->value));
}

bool set_number_field(const struct given_option *option)
{
    int number;
    return set_count(&(struct given_option){option->name, option->value, .target = &number}) &&
           set_field(fields_of(option), option, json_integer(number));
}

bool set_boolean_field(const struct given_option *option)
{
    bool yes = is_one_of(option->value, "yes", "true");
    if (yes || is_one_of(option->value, "no", "false"))
        return set_field(fields_of(option), option, json_boolean(yes));
    return refuse("--%s takes yes or no", option->name);
}

bool set_true_field(const struct given_option *option)
{
    return set_field(fields_of(option), option, json_true());
}

bool set_predict_only_field(const struct given_option *option)
{
    return set_field(fields_of(option), option, json_string("only"));
}

bool add_to_list_field(const struct given_option *option)
{
    for (char *rest = option->value, *name; (name = strsep(&rest, ","));) {
        AUTO_JSON json_t *item = json_string(text_trim(name));
        if (!item)
            return refuse_encoding(option);
        json_append_under(fields_of(option), option->field, item);
    }
    return true;
}

bool add_opcode_names(const struct given_option *option)
{
    struct form_options *forms = option->target;
    if (!forms->opcode_names)
        forms->opcode_names = json_array();
    for (char *rest = option->value, *name; (name = strsep(&rest, ", \t\r\n"));)
        if (*name && json_array_append_new(forms->opcode_names, json_string(name)) < 0)
            return refuse_encoding(option);
    return true;
}

bool set_cpu_field(const struct given_option *option)
{
    return json_object_get(fields_of(option), option->field)
               ? refuse_repeat(option, "'uop predict' takes CPUs joined with commas")
               : set_text_field(option);
}

/* For an option whose second use is B's. Takes the value over. */
static bool set_side_field(const struct given_option *option, json_t *value)
{
    const struct request_options *request = option->target;
    if (json_object_get(request->second_fields, option->field)) {
        json_decref(value);
        return refuse("give --%s once, or for 'uop compare' twice", option->name);
    }
    bool is_second = json_object_get(request->fields, option->field);
    return set_field(is_second ? request->second_fields : request->fields, option, value);
}

bool set_region_field(const struct given_option *option)
{
    if (strcmp(option->value, "all") == 0)
        return ((struct request_options *)option->target)->all_loops = true;
    return set_side_field(option, json_string(option->value));
}

bool set_elements_field(const struct given_option *option)
{
    if (isalpha((unsigned char)*option->value) || *option->value == '_')
        return set_side_field(option, json_string(option->value));
    char *end;
    double count = strtod(option->value, &end);
    if (*end || !isfinite(count) || count <= 0)
        return refuse("--%s takes a positive number or a parameter's name, not \"%s\"",
                      option->name, option->value);
    bool is_whole = count <= INT32_MAX && count == floor(count);
    return set_side_field(option, is_whole ? json_integer((json_int_t)count) : json_real(count));
}

/* Uploads each file that is named as =@FILE, and puts its hash in its place. */
bool set_call_field(const struct given_option *option)
{
    struct request_options *request = option->target;
    AUTO_BUFFER struct buffer call = {0};
    char *rest = option->value;
    for (char *mark; (mark = strstr(rest, "=@"));) {
        char *path = mark + 2, *end = path + strcspn(path, ",)}"), ending[] = {*end, '\0'};
        *end = '\0';
        const struct upload *file = uploads_add(&request->uploads, text_trim(path), 0);
        if (!file)
            return false;
        buffer_printf(&call, "%.*s=@%s%s", (int)(mark - rest), rest, file->hash, ending);
        rest = end + strlen(ending);
    }
    buffer_printf(&call, "%s", rest);
    return set_side_field(option, json_printable(call.data));
}

/* Sets a member of the option's field, which is an object. Takes the value over. */
static bool set_member(const struct given_option *option, const char *name, json_t *value)
{
    json_t *fields = fields_of(option);
    if (!json_object_get(fields, option->field))
        set_field(fields, option, json_object());
    return json_object_set_new(json_object_get(fields, option->field), name, value) == 0;
}

/* NULL unless it is spelt as in a model's file. */
static json_t *read_parameter_value(const char *text)
{
    uint64_t whole;
    if (is_one_of(text, "true", "false"))
        return json_boolean(*text == 't');
    if (strcmp(text, "none") == 0)
        return json_integer(0);
    if (text_to_number(text, &whole))
        return whole <= INT32_MAX ? json_integer((json_int_t)whole) : NULL;
    char *end;
    double number = strtod(text, &end);
    return isdigit((unsigned char)*text) && !*end ? json_real(number) : NULL;
}

bool add_pipeline_values(const struct given_option *option)
{
    for (char *rest = option->value, *value; (value = strsep(&rest, ","));) {
        char *name = replace_all(text_trim(strsep(&value, "=")), '-', '_');
        if (!value || !set_member(option, name, read_parameter_value(text_trim(value))))
            return refuse("--pipeline takes NAME=VALUE, such as load_queue=32,store_queue=16");
    }
    return true;
}

/* A number, or TYPE:LANE[,LANE]... */
static json_t *read_value(char *text)
{
    const char *type = strsep(&text, ":");
    if (!text)
        return json_string(type);
    json_t *lanes = json_array();
    for (char *lane; (lane = strsep(&text, ","));)
        json_array_append_new(lanes, json_string(text_trim(lane)));
    return json_pack("{so}", type, lanes);
}

bool add_register(const struct given_option *option)
{
    char *value = option->value;
    const char *name = text_trim(strsep(&value, "="));
    return (value && set_member(option, name, read_value(text_trim(value)))) ||
           refuse("--register takes NAME=VALUE, such as rax=0x10 or ymm1=f32:1.5");
}

/* 256K, 256KB and 256KiB are all 262,144. */
static bool read_size(char *text, uint64_t *size)
{
    static const char units[] = "kmg";
    char *suffix = text + strcspn(text, "kKmMgG");
    int shift = *suffix ? 10 * (int)(strchr(units, tolower(*suffix)) - units + 1) : 0;
    if (*suffix && suffix[1] && strcasecmp(suffix + 1, "b") != 0 &&
        strcasecmp(suffix + 1, "ib") != 0)
        return false;
    *suffix = '\0';
    if (!text_to_number(text_trim(text), size) || *size > UINT32_MAX)
        return false;
    *size <<= shift;
    return true;
}

/* Cuts ":seed=N" from the end of the text, and gives N or NULL. */
static json_t *cut_seed(char *text)
{
    static const char prefix[] = ":seed=";
    char *suffix = strrchr(text, ':');
    if (!suffix || !text_starts_with(suffix, prefix))
        return NULL;
    *suffix = '\0';
    return json_string(suffix + strlen(prefix));
}

/* What is plainly decimal goes as a number. The daemon judges digits that may be bytes in hex. */
static json_t *read_fill(char *text)
{
    uint64_t number;
    if (*text != '0' && strlen(text) < WORD_DIGITS && text_to_number(text, &number))
        return json_integer((json_int_t)number);
    return read_value(text);
}

static bool refuse_memory(void)
{
    return refuse(
        "--memory takes ADDRESS:SIZE[:FILL], such as 0x20000:4K:f32:1.5 or 0x20000::@data.bin");
}

/* It takes the fill and the seed over; either may be NULL. */
static bool add_region(json_t *fields, const char *address, uint64_t size, json_t *fill,
                       json_t *seed)
{
    AUTO_JSON json_t *region = json_pack("{ss sI so* so*}", "address", address, "size",
                                         (json_int_t)size, "fill", fill, "seed", seed);
    if (region)
        json_append_under(fields, "memory", region);
    return region || refuse_memory();
}

/* ADDRESS:SIZE[:FILL][:seed=N], or ADDRESS:[SIZE]:@FILE */
bool add_memory(const struct given_option *option)
{
    struct request_options *request = option->target;
    json_t *fields = request->fields;
    char *text = option->value;
    const char *address = strsep(&text, ":");
    char *size_text = strsep(&text, ":");
    bool is_file = text && *text == '@', takes_files_size = is_file && !*size_text;
    uint64_t size = 0;
    if (!size_text || (!takes_files_size && !read_size(size_text, &size)))
        return refuse_memory();
    if (is_file) {
        const struct upload *file = uploads_add(&request->uploads, text + 1, size);
        return file && add_region(fields, address, takes_files_size ? file->size : size,
                                  json_pack("{ss}", "file", file->hash), NULL);
    }
    AUTO_JSON json_t *seed = text ? cut_seed(text) : NULL;
    json_t *fill = text ? read_fill(text) : NULL;
    return text && !fill ? refuse_memory()
                         : add_region(fields, address, size, fill, json_incref(seed));
}

bool add_pointer_chain(const struct given_option *option)
{
    uint64_t size;
    return read_size(option->value, &size)
               ? add_region(fields_of(option), "0x100000000", size, json_string("chain"), NULL)
               : refuse("--chain takes a size, such as 256K");
}
