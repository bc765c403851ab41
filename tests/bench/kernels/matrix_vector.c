/* call: f32[4], f32[4n], f32[n], 4, n; n: 1024; elements: 4n; stride: 4; loop: inner */
void matrix_vector(float *y, const float *matrix, const float *x, int rows, int columns)
{
    for (int row = 0; row < rows; row++) {
        float sum = 0;
        for (int column = 0; column < columns; column++)
            sum += matrix[row * columns + column] * x[column];
        y[row] = sum;
    }
}
