package rating

import (
	"math"
	"slices"
)

// A hessian is the negative log-posterior's: minus weights[i] at the two entries of edges[i], and
// on the diagonal each node's weights plus the prior's precision. So it is positive definite.
type hessian struct {
	edges    []edge
	weights  []float64
	diagonal []float64
}

// solve returns x such that Hx is near b, by conjugate gradients preconditioned with the diagonal
// (Hestenes and Stiefel, "Methods of conjugate gradients for solving linear systems", 1952).
func (h hessian) solve(b []float64) []float64 {
	n := len(b)
	x, direction, product := make([]float64, n), make([]float64, n), make([]float64, n)
	residual := slices.Clone(b)
	var first, previous float64
	for iteration := range 2000 {
		var size, beta float64
		for i, r := range residual {
			size += r * r / h.diagonal[i]
		}
		if iteration == 0 {
			first = size
		} else {
			beta = size / previous
		}
		if size <= 1e-6*first {
			break
		}
		previous = size
		for i, r := range residual {
			direction[i] = r/h.diagonal[i] + beta*direction[i]
			product[i] = h.diagonal[i] * direction[i]
		}
		for i, e := range h.edges {
			product[e.a] -= h.weights[i] * direction[e.b]
			product[e.b] -= h.weights[i] * direction[e.a]
		}
		alpha := size / dot(direction, product)
		for i := range x {
			x[i] += alpha * direction[i]
			residual[i] -= alpha * product[i]
		}
	}
	return x
}

// variances returns the variance of each strength's distance from the mean strength.
func (h hessian) variances() []float64 {
	n := len(h.diagonal)
	variances := make([]float64, n)
	if n > denseLimit {
		for i, d := range h.diagonal {
			variances[i] = 1 / d
		}
		return variances
	}
	// Results say nothing of a shift of all strengths: H1 = λ1, for the prior's precision λ. Adding
	// c to every entry raises that one eigenvalue to λ + cn and leaves the rest, so that the shift's
	// share of the inverse can be taken away without cancelling all its digits.
	var c float64
	for _, d := range h.diagonal {
		c += d / float64(n*n)
	}
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = slices.Repeat([]float64{c}, i+1)
		rows[i][i] += h.diagonal[i]
	}
	for i, e := range h.edges {
		rows[e.b][e.a] -= h.weights[i]
	}
	shift := 1 / (float64(n) * (priorPrecision + c*float64(n)))
	for i, v := range inverseDiagonal(rows) {
		variances[i] = v - shift
	}
	return variances
}

// inverseDiagonal returns the diagonal of the inverse of a positive definite matrix, given as its
// lower triangle, which it overwrites with the Cholesky factor L. Entry i is |L⁻¹eᵢ|².
func inverseDiagonal(rows [][]float64) []float64 {
	for i, row := range rows {
		for j := range i {
			row[j] = (row[j] - dot(row[:j], rows[j])) / rows[j][j]
		}
		row[i] = math.Sqrt(row[i] - dot(row[:i], row))
	}
	diagonal, column := make([]float64, len(rows)), make([]float64, len(rows))
	for i := range rows {
		column[i] = 1 / rows[i][i]
		for j := i + 1; j < len(rows); j++ {
			column[j] = -dot(column[i:j], rows[j][i:]) / rows[j][j]
		}
		diagonal[i] = dot(column[i:], column[i:])
	}
	return diagonal
}

// dot multiplies a by the start of b.
func dot(a, b []float64) float64 {
	b = b[:len(a)]
	var sum float64
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}
