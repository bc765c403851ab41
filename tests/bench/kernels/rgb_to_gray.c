/* call: u8[3n], u8[n], n; n: 4096; stride: 3 */
#include <stddef.h>
#include <stdint.h>

struct pixel {
    uint8_t red, green, blue;
};

void rgb_to_gray(const struct pixel *image, uint8_t *gray, size_t pixels)
{
    for (size_t i = 0; i < pixels; i++)
        gray[i] = (77 * image[i].red + 150 * image[i].green + 29 * image[i].blue) >> 8;
}
