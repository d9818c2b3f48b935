int Saddle(int n, const float M[][n]) {
    for (int j = n - 1; j >= 0; j--) {
        float max = M[j][0], min = M[0][j];
        for (int k = 0; k < n; k++) {
            if (M[j][k] > max) max = M[j][k];
            if (M[k][j] < min) min = M[k][j];
        }
        if (max == min) return j;
    }
    return -1;
}
