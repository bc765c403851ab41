/* The start of a sweep's page. */
    .section .rodata
    .globl sweep_page_text
sweep_page_text:
    .incbin "clients/cli/sweep/page.html"
    .byte 0

    .section .note.GNU-stack, "", %progbits
