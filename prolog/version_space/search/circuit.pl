:- module(vs_circuit,
          [ with_circuits/2,            % -Board, :Goal
            circuit/5,                  % +Board, +Inputs, +Steps, +Expressions, -Circuit
            unions_circuit/4,           % +Board, +Rows, +Width, -Circuit
            run/3                       % +Circuit, +Inputs, -Outputs
          ]).
:- use_module(library(apply), [foldl/4, foldl/5]).
:- use_module(library(lists), [append/3]).
:- use_module(library(prolog_code), [comma_list/2]).
:- set_prolog_flag(optimise, true).

/** <module> Arithmetic that is compiled for one problem

A *circuit* is a clause that evaluates fixed expressions of its inputs. It runs
about twice as fast as the same expressions would as terms. Circuits are on a
*board*, and last as long as that does.
*/

:- meta_predicate with_circuits(-, 0).
:- dynamic wired/4.                     % Name, Board, Inputs, Outputs

%!  with_circuits(-Board, :Goal) is nondet.

with_circuits(Board, Goal) :-
    setup_call_cleanup(fresh(Board), Goal, retractall(wired(_, Board, _, _))).

fresh(Name) :-
    flag(vs_circuit, Name, Name + 1).

%!  circuit(+Board, +Inputs, +Steps, +Expressions, -Circuit) is det.
%
%   Circuit binds the variables of Inputs, calls the goals Steps, and gives the
%   values of Expressions, a list that may hold lists.

circuit(Board, Inputs, Steps, Expressions, Circuit) :-
    evaluation(Expressions, Outputs, Evaluations, [!]),
    append(Steps, Evaluations, Goals),
    comma_list(Body, Goals),
    fresh(Circuit),
    current_prolog_flag(optimise, Old),
    setup_call_cleanup(set_prolog_flag(optimise, true),
                       assertz(( wired(Circuit, Board, Inputs, Outputs) :- Body )),
                       set_prolog_flag(optimise, Old)).

evaluation(Expression, Value) -->
    (   { is_list(Expression) }
    ->  foldl(evaluation, Expression, Value)
    ;   [Value is Expression]
    ).

%!  run(+Circuit, +Inputs, -Outputs) is det.

run(Circuit, Inputs, Outputs) :-
    wired(Circuit, _, Inputs, Outputs).

%!  unions_circuit(+Board, +Rows, +Width, -Circuit) is det.
%
%   Circuit takes a list of Width bitsets. For each bitset of Rows, it gives the union
%   of the inputs that the row names. What rows share within a byte is worked out once.

unions_circuit(Board, Rows, Width, Circuit) :-
    length(Inputs, Width),
    byte_tables(Inputs, Tables),
    foldl(row_union(Tables), Rows, Unions, Pieces, []),
    foldl(step, Pieces, Steps, []),
    circuit(Board, Inputs, Steps, Unions, Circuit).

% Storing a long integer costs as much as computing it, so only what is shared is stored.
step(piece(Union, Expression, Shared)) -->
    ( { Shared == true } -> [Union is Expression] ; { Union = Expression } ).

% Argument N of a table becomes known(Union, Shared) when the byte N is first needed.
byte_tables([], []).
byte_tables([Input|Inputs0], [Table|Tables]) :-
    functor(Table, unions, 255),
    singletons([Input|Inputs0], 1, Table, Inputs),
    byte_tables(Inputs, Tables).

singletons(Inputs0, Byte, Table, Inputs) :-
    (   Inputs0 = [Input|Inputs1],
        arg(Byte, Table, known(Input, _))
    ->  Next is Byte << 1,
        singletons(Inputs1, Next, Table, Inputs)
    ;   Inputs = Inputs0
    ).

row_union(_, 0, 0) -->
    !.
row_union([Table|Tables], Row, Union) -->
    { Byte is Row /\ 255, Rest is Row >> 8 },
    (   { Byte =:= 0 }
    ->  row_union(Tables, Rest, Union)
    ;   { Rest =:= 0 }
    ->  byte_union(Table, Byte, Union)
    ;   { Union = Others \/ Own },
        byte_union(Table, Byte, Own),
        row_union(Tables, Rest, Others)
    ).

% A byte is cut at the roundest place between its bits, so that many share the pieces.
byte_union(Table, Byte, Union) -->
    { arg(Byte, Table, Cell) },
    (   { nonvar(Cell) }
    ->  { Cell = known(Union, true) }
    ;   { Cell = known(Union, Shared),
          Round is msb(msb(Byte) xor lsb(Byte)),
          Low is Byte /\ ((1 << (msb(Byte) >> Round << Round)) - 1),
          High is Byte xor Low
        },
        byte_union(Table, Low, Lower),
        byte_union(Table, High, Higher),
        [piece(Union, Lower \/ Higher, Shared)]
    ).
