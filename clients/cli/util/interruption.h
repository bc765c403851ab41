/* Puts off Ctrl-C and its kin, so that a command can tidy up. A second one is not put off. */
#pragma once

/* Call it after connecting, since a --local daemon brings handlers of its own. A closed pipe then
 * shows as a failed write. */
void interruption_defer(void);
/* The signal that was put off, or 0. */
int interruption_signal(void);

/* Ends the process by the signal that was put off, if there was one. */
void interruption_deliver(void);
