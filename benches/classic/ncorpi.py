# One star and four planets on near-circular orbits (invented data).
from math import sqrt


class Corpo:
    __slots__ = ("massa", "vx", "vy", "vz", "x", "y", "z")

    def __init__(self, x: float, y: float, z: float, vx: float, vy: float, vz: float, massa: float) -> None:
        self.x, self.y, self.z = x, y, z
        self.vx, self.vy, self.vz = vx, vy, vz
        self.massa = massa


def passo(corpi: list[Corpo], dt: float) -> None:
    n = len(corpi)
    for i in range(n):
        a = corpi[i]
        for j in range(i + 1, n):
            b = corpi[j]
            dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
            d2 = dx * dx + dy * dy + dz * dz
            f = dt / (d2 * sqrt(d2))
            fa, fb = a.massa * f, b.massa * f
            a.vx -= dx * fb
            a.vy -= dy * fb
            a.vz -= dz * fb
            b.vx += dx * fa
            b.vy += dy * fa
            b.vz += dz * fa
    for c in corpi:
        c.x += dt * c.vx
        c.y += dt * c.vy
        c.z += dt * c.vz


def main() -> None:
    corpi = [Corpo(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 40.0)]
    for i in range(1, 5):
        r = 3.0 * i * i
        corpi.append(Corpo(r, 0.0, 0.1 * i, 0.0, sqrt(40.0 / r), 0.01, 0.002 * i))
    for _ in range(120000):
        passo(corpi, 0.01)
    h = 0.0
    for c in corpi:
        h = h + c.x + c.y + c.z
    print(f"ncorpi {h:.6f}")


main()
