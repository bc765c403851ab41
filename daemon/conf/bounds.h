/* What a file of conf.d may cost. docs/mappings.md and docs/model-file.md state each figure. */
#pragma once

enum {
    LIMIT_FOLDER_FILES = 256,
    LIMIT_FILE_BYTES = 256 * 1024,
    LIMIT_FILE_FAULTS = 50,
    LIMIT_NESTING = 16,
    LIMIT_ENTRIES = 256, /* of one list or table; also the anchors, sets and CPUs of a file */
    /* A weight counts values, with aliases expanded, and one more for so many bytes of text. */
    BYTES_PER_WEIGHT = 64,
    LIMIT_FILE_WEIGHT = 50000,
    LIMIT_SET_WEIGHT = 4000,
    LIMIT_SET_ENTRIES = 64, /* of each of a set's tables, inherited ones included */
    LIMIT_SET_EVENTS = 256,
    LIMIT_ANCESTORS = 16,
    LIMIT_NAME = 63,
    LIMIT_MODEL_BYTES = 4 << 20,
    LIMIT_MODEL_ENTRIES = 32768, /* of one list */
    LIMIT_MODEL_WEIGHT = 500000,
};
