/* What --help prints. */
#pragma once

extern const char help_overview[], help_measure[], help_compare[], help_batch[], help_merge[],
    help_jobs[], help_stored[], help_token[], help_relay[], help_web[], help_host[], help_doctor[],
    help_mapping[];
extern const char help_instructions[], help_table[], help_probe[], help_predict[], help_audit[];
