/* call: u8[n], n; n: 4096 */
static const int points[32] = {0, 1, 3, 3,  2, 1, 4, 2, 4, 1, 8, 5, 1, 3,
                               1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10};

int score_letters(const char *letters, int length)
{
    int score = 0;
    for (int i = 0; i < length; i++)
        score += points[letters[i] & 31];
    return score;
}
