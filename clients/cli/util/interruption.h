/* Puts off Ctrl-C and its kin, so that a command can tidy up. A second Ctrl-C is not put off. */
#pragma once

/* Call it after connecting, since a --local daemon brings handlers of its own. A closed pipe then
 * shows as a failed write. */
void interruption_defer(void);
/* The same, but the process ends a few seconds after the signal, whatever it is waiting for. */
void interruption_defer_briefly(void);
/* The signal that was put off, or 0. */
int interruption_signal(void);

/* Ends the process by the signal that was put off, if there was one. */
void interruption_deliver(void);
/* The same, and later signals are no longer put off. */
void interruption_stop_deferring(void);
