/* The man page and shell completions, made at build time from the tables of commands. */
#pragma once

#include "cli/command.h"

/* `path` is the words after "tilesift", such as "darts list", and is empty for the program itself. */
typedef void (*command_visitor)(const command *self, const char *path, buffer *out);

/* Visits a command before its subcommands. */
void for_each_command(command_visitor visit, buffer *out);

void write_man_page(buffer *out);
void write_bash_completion(buffer *out);
void write_zsh_completion(buffer *out);
void write_fish_completion(buffer *out);
