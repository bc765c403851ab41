/* call: string[n]=32..126; n: 4096; data: given */
unsigned long string_hash(const unsigned char *text)
{
    unsigned long hash = 5381;
    for (int c; (c = *text++);)
        hash = hash * 33 + c;
    return hash;
}
