/* Each command gets the words that follow its name. */
#pragma once

#include "net/client.h"

enum exit_status command_measure(struct client *client, char **operands);
enum exit_status command_predict(struct client *client, char **operands);
enum exit_status command_audit(struct client *client, char **operands);
enum exit_status command_batch(struct client *client, char **operands);
enum exit_status command_merge(struct client *client, char **operands);
enum exit_status command_compare(struct client *client, char **operands);
enum exit_status command_instructions(struct client *client, char **operands);
enum exit_status command_table(struct client *client, char **operands);
enum exit_status command_probe(struct client *client, char **operands);
enum exit_status command_jobs(struct client *client, char **operands);
enum exit_status command_show(struct client *client, char **operands);
enum exit_status command_rerun(struct client *client, char **operands);
enum exit_status command_cancel(struct client *client, char **operands);
enum exit_status command_remove(struct client *client, char **operands);
enum exit_status command_token_create(struct client *client, char **operands);
enum exit_status command_token_list(struct client *client, char **operands);
enum exit_status command_token_revoke(struct client *client, char **operands);
enum exit_status command_web(struct client *client, char **operands);
enum exit_status command_relay(struct client *client, char **operands);
enum exit_status command_host(struct client *client, char **operands);
enum exit_status command_doctor(struct client *client, char **operands);
enum exit_status command_mapping_list(struct client *client, char **operands);
enum exit_status command_mapping_show(struct client *client, char **operands);
enum exit_status command_mapping_check(struct client *client, char **operands);
enum exit_status command_mapping_new(struct client *client, char **operands);
enum exit_status command_mapping_verify(struct client *client, char **operands);

/* A list of {file, line, detail}, a line each. */
void print_mapping_errors(const json_t *errors);
