/* Giving a daemon the files that a request names. */
#pragma once

#include "net/client.h"

/* Sends those of the client's arguments that its daemon lacks. Returns false after saying why it
 * could not. */
bool uploads_send(struct client *client);
