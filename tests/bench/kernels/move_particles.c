/* call: f32[4n], end, 0.01f; n: 1024 */
struct particle {
    float x, y, dx, dy;
};

void move_particles(struct particle *first, struct particle *last, float step)
{
    for (; first < last; first++) {
        first->x += first->dx * step;
        first->y += first->dy * step;
    }
}
